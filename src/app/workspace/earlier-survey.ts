import { getAxisScales, invertAffine, transformPoint } from '../../geo/affine.ts';
import { intersect } from '../../geometry/overlay.ts';
import { getBounds } from '../../geometry/polygon.ts';
import { indexPolygons } from '../../geometry/polygon-index.ts';
import type { SurveyContent } from '../../survey/content.ts';
import { assembleContent } from './survey-parts.ts';
import { listSurveys, readStoredSurvey } from './survey-storage.ts';
import type { Workspace } from './workspace.ts';

export type EarlierSurvey = Awaited<ReturnType<typeof listSurveys>>[number];

const MAX_PIXEL_SIZE_DIFFERENCE = 0.01;

/**
 * Adding a part changes a mosaic's fingerprint, so its survey is not found by id. This finds the latest survey of an
 * image that has the mosaic's pixel size and starts inside it.
 */
export async function findEarlierSurvey({ image, imageId, imagery }: Workspace): Promise<EarlierSurvey | undefined> {
  if (imagery.partCount < 2) return undefined;
  const { pixelToCrs } = image.placement;
  return (await listSurveys()).find((record) => {
    const [x, y] = transformPoint(invertAffine(pixelToCrs), transformPoint(record.pixelToCrs, [0.5, 0.5]));
    const scale = getAxisScales(record.pixelToCrs)[0] / getAxisScales(pixelToCrs)[0];
    const isInside = x >= 0 && y >= 0 && x < image.width && y < image.height;
    return (
      record.imageId !== imageId && record.count > 0 && isInside && Math.abs(scale - 1) < MAX_PIXEL_SIZE_DIFFERENCE
    );
  });
}

/** Its reviewed ground is limited to where its own image had data, because a new part can fill a gap that nobody saw. */
export async function readEarlierContent({ survey }: Workspace, imageId: string): Promise<SurveyContent | undefined> {
  const stored = await readStoredSurvey(imageId);
  if (!stored) return undefined;
  const content = assembleContent(stored);
  const findCoverage = indexPolygons(stored.record.coverage?.map(survey.toGround) ?? []);
  const reviewed = content.settings.reviewed
    .map(survey.toGround)
    .flatMap((ground) => intersect([ground], findCoverage(getBounds(ground[0]))))
    .map(survey.toCrs);
  return { ...content, settings: { ...content.settings, reviewed, detection: null } };
}

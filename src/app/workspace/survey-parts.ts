import { composeAffines, invertAffine, transformPoint } from '../../geo/affine.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { hasArbitraryOrigin, type SurveyContent, transformContent } from '../../survey/content.ts';
import type { Edit } from '../../survey/edit.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../survey/settings.ts';
import type { LayerName, Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import type { Part, StoredSurvey } from './survey-storage.ts';
import { SHAPES_PER_PART } from './survey-storage-migrations.ts';

/** The paths of the parts that an edit changes: `settings/NAME`, or `LAYER/INDEX`. */
export function listPartPaths({ put = [], remove = [], settings = {} }: Edit): Set<string> {
  const paths = new Set(Object.keys(settings).map((name) => `settings/${name}`));
  for (const { layer, id } of [...put, ...remove]) paths.add(`${layer}/${Math.floor(id / SHAPES_PER_PART)}`);
  return paths;
}

export function listAllPartPaths(survey: Survey): Set<string> {
  const { shapes, settings } = survey.getContent();
  return listPartPaths({ put: shapes, settings });
}

export function createPart(survey: Survey, path: string): Part {
  const [kind, name] = path.split('/');
  if (kind === 'settings') return [[kind, name], survey.settings[name as keyof Settings]];
  const ids = Array.from({ length: SHAPES_PER_PART }, (_, i) => Number(name) * SHAPES_PER_PART + i);
  return [[kind, Number(name)], ids.flatMap((id) => survey.get(kind as LayerName, id) ?? [])];
}

export function assembleContent({ record, parts }: StoredSurvey): SurveyContent {
  const settings = parts.flatMap(([[kind, name], value]) => (kind === 'settings' ? [[name, value]] : []));
  return {
    shapes: parts.flatMap(([[kind], value]) => (kind === 'settings' ? [] : (value as Shape[]))),
    lastNumbers: record.lastNumbers,
    settings: { ...DEFAULT_SETTINGS, ...Object.fromEntries(settings) },
  };
}

export const hasMoved = ({ record }: StoredSurvey, { placement }: ImageInfo) =>
  String(record.pixelToCrs) !== String(placement.pixelToCrs);

/** Traced shapes stay on their roofs if the image's georeference has changed, as when a missing world file is added. */
export function restoreContent(stored: StoredSurvey, image: ImageInfo): SurveyContent {
  if (!hasMoved(stored, image)) return assembleContent(stored);
  const { pixelToCrs } = stored.record;
  const followPixels = transformPoint.bind(null, composeAffines(invertAffine(pixelToCrs), image.placement.pixelToCrs));
  // GNSS points and reference layers keep their surveyed coordinates.
  return transformContent(
    assembleContent(stored),
    followPixels,
    hasArbitraryOrigin(pixelToCrs) ? followPixels : (point) => point,
  );
}

import { getCoreCount } from '#platform/workers';
import { startEmbeddingWorkers } from '../detection/click/embedding-workers.ts';
import { createOutliner } from '../detection/click/outliner.ts';
import { invertAffine, transformPoint, transformRings } from '../geo/affine.ts';
import { createMessage } from '../i18n/catalog.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import { type Job, runConcurrently } from '../platform/job.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { applyOverlapRule, type Candidate } from '../survey/overlap-rule.ts';
import type { NamedPoint } from '../survey/settings.ts';
import type { Feature } from '../survey/shape.ts';
import type { OperationResult } from './operation.ts';

export interface OutlineOptions {
  readonly ref: ImageRef;
  readonly image: ImageInfo;
  /** In the image's CRS. */
  readonly points: readonly NamedPoint[];
  readonly device: DeviceChoice;
}

export interface OutlineResult extends OperationResult {
  /** In the order of the points, and in the image's CRS. */
  readonly features: Feature[];
}

/** Points are visited in strips of this height, so that each tile is embedded once. */
const STRIP_METRES = 100;
const MAX_LISTED_NAMES = 10;

/** Outlines the roof at each point. Outlines do not overlap, so of several points on one roof the first keeps it. */
export async function outlineRoofs({ points, ...options }: OutlineOptions, job: Job = {}): Promise<OutlineResult> {
  const { crsToGround } = options.image.placement;
  const maxWorkerCount = Math.min(getCoreCount(), points.length);
  await using outliner = await createOutliner(options, (embedder) =>
    startEmbeddingWorkers(embedder, maxWorkerCount, job.signal),
  );

  const outlines = new Map<NamedPoint, Candidate>();
  const getStrip = ([, y]: readonly number[]) => Math.floor(y / STRIP_METRES);
  const visits = points
    .map((point) => ({ point, position: transformPoint(crsToGround, point.at) }))
    .sort((a, b) => getStrip(a.position) - getStrip(b.position) || a.position[0] - b.position[0]);
  const outlinePoint = async ({ point, position }: (typeof visits)[number]) => {
    const outline = await outliner.outline({ clicks: [{ position, isPositive: true }] });
    if (outline) outlines.set(point, outline);
  };
  await runConcurrently(2 * maxWorkerCount, visits, outlinePoint, job);

  const outlined = points.filter((point) => outlines.has(point));
  const candidates = outlined.map((point) => outlines.get(point) as Candidate);
  // The earlier point has priority, which also separates the identical outlines of two points on one roof.
  const polygons = applyOverlapRule(candidates.map(({ polygon }, index) => ({ polygon, confidence: -index })));
  const groundToCrs = invertAffine(crsToGround);
  const features = polygons.flatMap((polygon, index): Feature[] => {
    if (!polygon) return [];
    const confidence = Number(candidates[index].confidence?.toFixed(3));
    const attributes = { id: index + 1, name: outlined[index].name, class: 'building', confidence };
    return [{ polygon: transformRings(groundToCrs, polygon), attributes }];
  });

  const createWarning = (code: 'outline.noRoof' | 'outline.sameRoof', skipped: readonly NamedPoint[]) => {
    const names = skipped.slice(0, MAX_LISTED_NAMES).map(({ name }) => name);
    if (skipped.length > names.length) names.push('…');
    return skipped.length > 0 ? [createMessage(code, { count: skipped.length, names: names.join(', ') })] : [];
  };
  const missed = points.filter((point) => !outlines.has(point));
  const duplicates = outlined.filter((_, index) => !polygons[index]);
  return {
    features,
    warnings: [...createWarning('outline.noRoof', missed), ...createWarning('outline.sameRoof', duplicates)],
  };
}

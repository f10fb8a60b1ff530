import { transformRings } from '../geo/affine.ts';
import { getTotalArea, intersect } from '../geometry/overlay.ts';
import { getArea, getBounds } from '../geometry/polygon.ts';
import { indexPolygons } from '../geometry/polygon-index.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { roundTo } from '../survey/features.ts';
import type { Feature } from '../survey/shape.ts';
import type { DetectionJob, DetectionOptions, Detector } from './detect.ts';
import type { Outline } from './outline.ts';
import { resolveOverlaps } from './overlaps.ts';

export interface FindOptions extends DetectionOptions {
  /** Also returns the buildings that lie mostly outside `area`. */
  readonly keepsAll?: boolean;
}

/** Runs the whole pipeline, and returns the buildings that the app would show, numbered from north to south. */
export async function findBuildings(
  { detect, minConfidence }: Detector,
  { ref, image }: { ref: ImageRef; image: ImageInfo },
  { keepsAll, ...options }: FindOptions,
  job: Partial<DetectionJob>,
): Promise<Feature[]> {
  const toGround = transformRings.bind(null, image.placement.crsToGround);
  const searchArea = options.area?.length && !keepsAll ? indexPolygons(options.area.map(toGround)) : undefined;
  const isIncluded = ({ polygon, confidence }: Outline) => {
    if (confidence < minConfidence) return false;
    const ground = toGround(polygon);
    return !searchArea || getTotalArea(intersect([ground], searchArea(getBounds(ground[0])))) >= getArea(ground) / 2;
  };
  const outlines: Outline[] = [];
  const onBuildings: DetectionJob['onBuildings'] = (batch, bookmark) => {
    outlines.push(...batch.filter(isIncluded));
    job.onBuildings?.(batch, bookmark);
  };
  await detect(ref, options, { ...job, onBuildings });
  return resolveOverlaps(outlines, image.placement).map(({ polygon, className, confidence }, i) => ({
    polygon,
    attributes: { id: i + 1, class: className, status: 'suggested', confidence: roundTo(confidence, 3) },
  }));
}

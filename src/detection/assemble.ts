import { type Affine, composeAffines, invertAffine, transformRings } from '../geo/affine.ts';
import { createRectangle, type Polygon } from '../geometry/polygon.ts';
import type { InferenceSettings } from '../network/load-model.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { Grid } from '../raster/window.ts';
import { type Outline, outlineRegion } from './outline.ts';
import type { Run } from './regions.ts';

/** Plain data, so it can be posted to a worker. */
export interface OutlineContext {
  readonly settings: InferenceSettings;
  /** The image's extent, in grid pixels. */
  readonly extent: Polygon;
  readonly gridToCrs: Affine;
}

/** A region that barely exceeds the threshold is seldom a building. */
export const getRecommendedConfidence = ({ threshold }: InferenceSettings) => threshold + (1 - threshold) / 3;

export function createOutlineContext(image: ImageInfo, grid: Grid, settings: InferenceSettings): OutlineContext {
  return {
    settings,
    extent: transformRings(invertAffine(grid.toImage), [createRectangle(0, 0, image.width, image.height)]),
    gridToCrs: composeAffines(grid.toImage, image.placement.pixelToCrs),
  };
}

/** Separates, outlines and scores the roofs of complete regions. The polygons are in the image's CRS. */
export function assembleBuildings(
  regions: readonly Run[][],
  { settings, extent, gridToCrs }: OutlineContext,
): Outline[] {
  return regions
    .flatMap((runs) => outlineRegion(runs, settings, extent))
    .map((outline) => ({ ...outline, polygon: transformRings(gridToCrs, outline.polygon) }));
}

import { getDeterminant } from '../geo/affine.ts';
import { type Crs, getMetresPerUnit, isLocalGrid } from '../geo/crs.ts';
import { createLocalProjection } from '../geo/measure.ts';
import { createTransformer, type DatumShift } from '../geo/transformer.ts';
import { mapPoints, type Point } from '../geometry/polygon.ts';
import type { Feature } from '../survey/shape.ts';
import type { SourceData } from './source.ts';

/** Metres east and north of an origin near the data, where lengths are true and polygon clipping is exact. */
export interface MetricFrame {
  readonly grid: Crs;
  toMetres(crsPoint: Point): Point;
  toCrs(metres: Point): Point;
  toGrid(metres: Point): Point;
}

/** The frame follows the axes of `grid`, by default a projection that is centred on `origin`. */
export function createMetricFrame(
  { crs, crsToGround }: Pick<SourceData, 'crs' | 'crsToGround'>,
  origin: Point,
  grid = isLocalGrid(crs) ? crs : createLocalProjection(crs, origin),
  shift?: DatumShift,
): MetricFrame {
  const crsToGrid = createTransformer(crs, grid, origin, shift);
  const [originX, originY] = crsToGrid(origin);
  const gridToCrs = createTransformer(grid, crs, [originX, originY], shift);
  const metresPerUnit =
    isLocalGrid(crs) && crsToGround ? Math.sqrt(Math.abs(getDeterminant(crsToGround))) : (getMetresPerUnit(grid) ?? 1);
  const toGrid = ([x, y]: Point): Point => [originX + x / metresPerUnit, originY + y / metresPerUnit];
  return {
    grid,
    toGrid,
    toCrs: (metres) => gridToCrs(toGrid(metres)),
    toMetres(point) {
      const [x, y] = crsToGrid(point);
      return [(x - originX) * metresPerUnit, (y - originY) * metresPerUnit];
    },
  };
}

export const transformFeatures = <T extends Pick<Feature, 'polygon'>>(
  features: readonly T[],
  transform: (point: Point) => Point,
): T[] => features.map((feature) => ({ ...feature, polygon: mapPoints(feature.polygon, transform) }));

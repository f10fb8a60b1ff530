import { computeMean } from '../geometry/numbers.ts';
import { expandBounds, getBounds, getDistance, type Point, type Polygon } from '../geometry/polygon.ts';
import { createSpatialIndex } from '../geometry/polygon-index.ts';

export interface CheckPoint {
  readonly name: string;
  readonly position: Point;
}

export interface Residual extends CheckPoint {
  /**
   * - `measured`: counts towards the RMSE.
   * - `coincident`: the corner was snapped to this point, which is therefore no independent check.
   * - `unmatched`: no corner lies within the search radius.
   */
  readonly status: 'measured' | 'coincident' | 'unmatched';
  /** Traced corner minus check point, in metres. Absent if unmatched. */
  readonly error?: { readonly north: number; readonly east: number; readonly distance: number };
}

export interface Accuracy {
  readonly searchRadius: number;
  readonly residuals: readonly Residual[];
  readonly measuredCount: number;
  /** √(Σ error² / n) over the measured points. Absent if there are none. */
  readonly rmse?: Residual['error'];
  readonly maxError?: number;
}

const DEFAULT_SEARCH_RADIUS_METRES = 2;
const COINCIDENT_METRES = 0.001;

/** Compares each check point with the nearest traced corner. Positions are in metres with north up. */
export function measureAccuracy(
  polygons: readonly Polygon[],
  points: readonly CheckPoint[],
  searchRadius = DEFAULT_SEARCH_RADIUS_METRES,
): Accuracy {
  const findPolygons = createSpatialIndex(polygons, ([outer]) => getBounds(outer));
  const residuals = points.map((point): Residual => {
    const [error] = findPolygons(expandBounds(getBounds([point.position]), searchRadius))
      .flat(1)
      .flatMap((ring) =>
        ring.map((corner) => ({
          north: corner[1] - point.position[1],
          east: corner[0] - point.position[0],
          distance: getDistance(corner, point.position),
        })),
      )
      .sort((a, b) => a.distance - b.distance);
    if (!(error?.distance <= searchRadius)) return { ...point, status: 'unmatched' };
    return { ...point, error, status: error.distance < COINCIDENT_METRES ? 'coincident' : 'measured' };
  });
  const errors = residuals.flatMap(({ status, error }) => (status === 'measured' && error ? [error] : []));
  if (errors.length === 0) return { searchRadius, residuals, measuredCount: 0 };
  const computeRmse = (axis: keyof (typeof errors)[number]) =>
    Math.sqrt(computeMean(errors.map((error) => error[axis] ** 2)));
  return {
    searchRadius,
    residuals,
    measuredCount: errors.length,
    rmse: { north: computeRmse('north'), east: computeRmse('east'), distance: computeRmse('distance') },
    maxError: errors.reduce((max, { distance }) => Math.max(max, distance), 0),
  };
}

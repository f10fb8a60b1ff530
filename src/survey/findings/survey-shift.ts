import { subtractPoints } from '../../geometry/lines.ts';
import { computeQuantile } from '../../geometry/numbers.ts';
import { expandBounds, getArea, getBounds, type Point, type Polygon } from '../../geometry/polygon.ts';
import { indexPolygons } from '../../geometry/polygon-index.ts';

const MAX_SHIFT_METRES = 3;
const MAX_LOG_AREA_RATIO = 0.2;
/** Fewer pairs could all be real changes. */
const MIN_PAIRS = 3;

function getCentre([outer]: Polygon): Point {
  const { minX, minY, maxX, maxY } = getBounds(outer);
  return [(minX + maxX) / 2, (minY + maxY) / 2];
}

/** Median displacement from an earlier building to a current one of similar area nearby. */
export function estimateShift(current: readonly Polygon[], earlier: readonly Polygon[]): Point {
  const searchEarlier = indexPolygons(earlier);
  const displacements = current.flatMap((polygon) =>
    searchEarlier(expandBounds(getBounds([getCentre(polygon)]), MAX_SHIFT_METRES))
      .filter((other) => Math.abs(Math.log(getArea(other) / getArea(polygon))) < MAX_LOG_AREA_RATIO)
      .map((other) => subtractPoints(getCentre(polygon), getCentre(other)))
      .filter((displacement) => Math.hypot(...displacement) <= MAX_SHIFT_METRES),
  );
  if (displacements.length < MIN_PAIRS) return [0, 0];
  const [x, y] = [0, 1].map((axis) =>
    computeQuantile(
      displacements.map((point) => point[axis]),
      0.5,
    ),
  );
  return [x, y];
}

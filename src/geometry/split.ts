import { findNearest, getSegments, projectOntoSegment } from './lines.ts';
import { bufferPolyline, repairPolygon, subtract } from './overlay.ts';
import { containsPoint, getDistance, interpolatePoint, mapPoints, type Point, type Polygon } from './polygon.ts';

const CUT_RADIUS_METRES = 0.001;
const STEP_METRES = 0.05;

/** The pieces on both sides of `path`, which share their new edges. A path that ends inside the polygon does not split it. */
export function splitPolygon(polygon: Polygon, path: readonly Point[]): Polygon[] {
  const pieces = subtract([polygon], bufferPolyline(path, CUT_RADIUS_METRES));
  if (pieces.length < 2) return [polygon];
  const snapToPath = (point: Point) => {
    const findClosest = (candidates: readonly Point[]) =>
      findNearest(candidates, (candidate) => candidate, point, 3 * CUT_RADIUS_METRES);
    return (
      findClosest(path) ??
      findClosest(getSegments(path).map((segment) => projectOntoSegment(point, ...segment))) ??
      point
    );
  };
  return pieces.flatMap((piece) => repairPolygon(mapPoints(piece, snapToPath)));
}

/** Extends each end of `path` that is inside `polygon` in a straight line until it is outside. */
export function extendPathToBoundary(path: readonly Point[], polygon: Polygon): Point[] {
  const extendEnd = (from: Point, end: Point) => {
    const step = STEP_METRES / getDistance(from, end);
    let fraction = 1;
    while (step < Infinity && containsPoint(polygon, interpolatePoint(from, end, fraction))) fraction += step;
    return interpolatePoint(from, end, fraction);
  };
  return [extendEnd(path[1], path[0]), ...path.slice(1, -1), extendEnd(path[path.length - 2], path[path.length - 1])];
}

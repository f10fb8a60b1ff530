import { clamp } from './numbers.ts';
import { getDistance, getEdges, interpolatePoint, type Point, type Ring, type Segment } from './polygon.ts';

export const subtractPoints = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];

export const addPoints = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];

/** The parameter of a point's projection onto the line through two others: 0 at the first, and 1 at the second. */
function getProjectionFraction([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): number {
  const [dx, dy] = [x2 - x1, y2 - y1];
  return ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1);
}

export const projectOntoLine = (point: Point, from: Point, to: Point) =>
  interpolatePoint(from, to, getProjectionFraction(point, from, to));

export const projectOntoSegment = (point: Point, from: Point, to: Point) =>
  interpolatePoint(from, to, clamp(getProjectionFraction(point, from, to), 0, 1));

export const getDistanceToSegment = (point: Point, from: Point, to: Point) =>
  getDistance(point, projectOntoSegment(point, from, to));

/** The line through `point` that is perpendicular to a segment. */
export const getPerpendicularLine = ([from, to]: Segment, point: Point): Segment => [
  point,
  addPoints(point, [from[1] - to[1], to[0] - from[0]]),
];

export const getParallelLine = ([from, to]: Segment, point: Point): Segment => [
  point,
  addPoints(point, subtractPoints(to, from)),
];

/** The intersection of two infinite lines. Undefined if they are within 15° of parallel. */
export function intersectLines([a, b]: Segment, [c, d]: Segment): Point | undefined {
  const cross = (u: Point, v: Point) => u[0] * v[1] - u[1] * v[0];
  const determinant = cross(subtractPoints(b, a), subtractPoints(d, c));
  if (Math.abs(determinant) <= Math.sin(Math.PI / 12) * getDistance(a, b) * getDistance(c, d)) return undefined;
  return interpolatePoint(a, b, cross(subtractPoints(c, a), subtractPoints(d, c)) / determinant);
}

export const getSegments = (path: readonly Point[]): Segment[] => path.slice(1).map((point, i) => [path[i], point]);

/** Points along `ring` at intervals of `spacing`, independent of its vertices. */
export function sampleRing(ring: Ring, spacing: number): Point[] {
  const points: Point[] = [];
  let next = 0;
  for (const [from, to] of getEdges([ring])) {
    const length = getDistance(from, to);
    for (; next < length; next += spacing) points.push(interpolatePoint(from, to, next / length));
    next -= length;
  }
  return points;
}

/** The item whose position is nearest to `point`, if it is closer than `maxDistance`. */
export function findNearest<T>(
  items: readonly T[],
  getPosition: (item: T) => Point,
  point: Point,
  maxDistance: number,
): T | undefined {
  let best: { item?: T; distance: number } = { distance: maxDistance };
  for (const item of items) {
    const distance = getDistance(getPosition(item), point);
    if (distance < best.distance) best = { item, distance };
  }
  return best.item;
}

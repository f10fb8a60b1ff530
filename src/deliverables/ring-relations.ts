import {
  getDistance,
  getEdges,
  getSignedArea,
  interpolatePoint,
  orientRings,
  type Point,
  type Polygon,
  type Ring,
} from '../geometry/polygon.ts';

// Cheap tests that settle most pairs of shapes without polygon clipping.

/** Whether the normal of one of `a`'s edges is an axis on which the rings overlap by at most `tolerance`. */
function hasSeparatingEdge(a: Ring, b: Ring, tolerance: number): boolean {
  for (let index = 0; index < a.length; index++) {
    const [x, y] = a[index];
    const next = a[(index + 1) % a.length];
    const normalX = next[1] - y;
    const normalY = x - next[0];
    const project = (ring: Ring) => {
      let min = Infinity;
      let max = -Infinity;
      for (const point of ring) {
        const value = (point[0] - x) * normalX + (point[1] - y) * normalY;
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      return { min, max };
    };
    const [first, second] = [project(a), project(b)];
    const overlap = Math.min(first.max - second.min, second.max - first.min);
    if (overlap < tolerance * Math.hypot(normalX, normalY)) return true;
  }
  return false;
}

/**
 * The separating axis test. True means that the rings penetrate each other by less than `tolerance`, or for a negative
 * one, that they are further apart than its magnitude. False proves the opposite only for convex rings.
 */
export const areSeparated = (a: Ring, b: Ring, tolerance = 0) =>
  hasSeparatingEdge(a, b, tolerance) || hasSeparatingEdge(b, a, tolerance);

/** True if no vertex of `inner` is more than `tolerance` outside any edge of `outer`, which proves containment. */
export function liesWithin(inner: Ring, outer: Ring, tolerance: number): boolean {
  const orientation = Math.sign(getSignedArea(outer));
  return outer.every(([x, y], index) => {
    const next = outer[(index + 1) % outer.length];
    const [dx, dy] = [next[0] - x, next[1] - y];
    const limit = -tolerance * Math.hypot(dx, dy);
    return inner.every((point) => orientation * (dx * (point[1] - y) - dy * (point[0] - x)) >= limit);
  });
}

/** Whether part of an edge of `b` faces an edge of `a` from outside, at a distance from `minDistance` to `maxDistance`. */
export function hasFacingEdges(a: Polygon, b: Polygon, minDistance: number, maxDistance: number): boolean {
  const otherEdges = getEdges(orientRings(b));
  return getEdges(orientRings(a)).some(([from, to]) => {
    const length = getDistance(from, to);
    const [unitX, unitY] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const getAlong = (point: Point) => (point[0] - from[0]) * unitX + (point[1] - from[1]) * unitY;
    const getOutward = (point: Point) => (point[0] - from[0]) * unitY - (point[1] - from[1]) * unitX;
    // A facing edge runs in the opposite direction.
    return otherEdges.some(([end, start]) => {
      const [startAlong, endAlong] = [getAlong(start), getAlong(end)];
      const [first, last] = [Math.max(0, startAlong), Math.min(length, endAlong)];
      if (last - first < minDistance) return false;
      const distances = [first, last].map((along) =>
        getOutward(interpolatePoint(start, end, (along - startAlong) / (endAlong - startAlong))),
      );
      return Math.max(...distances) > minDistance && Math.min(...distances) < maxDistance;
    });
  });
}

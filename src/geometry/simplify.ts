import { getDistanceToSegment } from './lines.ts';
import type { Point, Ring } from './polygon.ts';

/** Douglas-Peucker for a closed ring. It starts from two far-apart points, which are corners of any shape. */
export function simplifyRing(ring: Ring, tolerance: number): Ring {
  const getVertex = (i: number) => ring[i % ring.length];
  const findFarthest = (from: number, to: number, a: Point, b: Point) => {
    let best = { index: from, distance: 0 };
    for (let index = from + 1; index < to; index++) {
      const distance = getDistanceToSegment(getVertex(index), a, b);
      if (distance > best.distance) best = { index, distance };
    }
    return best;
  };
  const first = findFarthest(0, ring.length, ring[0], ring[0]).index;
  const second = findFarthest(first, first + ring.length, getVertex(first), getVertex(first)).index;

  const kept: Point[] = [];
  const ranges = [
    [second, first + ring.length],
    [first, second],
  ];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const [from, to] = range;
    const { index, distance } = findFarthest(from, to, getVertex(from), getVertex(to));
    if (distance > tolerance) ranges.push([index, to], [from, index]);
    else kept.push(getVertex(from));
  }
  return kept;
}

import { getDistanceToSegment } from './lines.ts';
import { getSignedArea, type Point, type Ring } from './polygon.ts';

/** Whether no edges cross, and every vertex is at least `minDistance` from every edge but its own two. */
export function hasClearance(rings: readonly Ring[], minDistance: number): boolean {
  const edges = rings.flatMap((ring) =>
    ring.map((from, i) => {
      const to = ring[(i + 1) % ring.length];
      return { from, to, left: Math.min(from[0], to[0]), right: Math.max(from[0], to[0]) };
    }),
  );
  edges.sort((a, b) => a.left - b.left);
  type Edge = (typeof edges)[number];
  const isNear = (point: Point, { from, to }: Edge) =>
    point !== from && point !== to && getDistanceToSegment(point, from, to) < minDistance;
  const straddles = ({ from, to }: Edge, other: Edge) =>
    getSignedArea([other.from, other.to, from]) * getSignedArea([other.from, other.to, to]) < 0;

  return edges.every((a, i) => {
    for (let j = i + 1; j < edges.length && edges[j].left < a.right + minDistance; j++) {
      const b = edges[j];
      if (isNear(a.from, b) || isNear(b.from, a) || (straddles(a, b) && straddles(b, a))) return false;
    }
    return true;
  });
}

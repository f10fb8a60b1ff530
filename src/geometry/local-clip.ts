import { type Bounds, getUnionBounds, type Point, type Polygon, type Ring } from './polygon.ts';

/** Returns polygons that cover the same ground as the originals within `bounds`. Outside `bounds` they are cut short. */
export type LocalClipper = (bounds: Bounds) => readonly Polygon[];

const MAX_LEAF_VERTICES = 32;
const MAX_DEPTH = 24;
/** Each half of a node extends this fraction of the node past the middle, so that a small query fits in one of them. */
const OVERLAP_FRACTION = 0.1;

/**
 * Makes the cost of overlaying many small shapes on `polygons` independent of their vertex count, with a lazily built
 * k-d tree of clipped copies. The results may have coincident edges outside `bounds`, and are only for overlay input.
 */
export function createLocalClipper(polygons: readonly Polygon[], depth = 0): LocalClipper {
  if (depth === MAX_DEPTH || polygons.flat(2).length <= MAX_LEAF_VERTICES) return () => polygons;
  const extent = getUnionBounds(polygons);
  const axis = extent.maxX - extent.minX > extent.maxY - extent.minY ? 0 : 1;
  const getRange = (box: Bounds) => (axis === 0 ? [box.minX, box.maxX] : [box.minY, box.maxY]);
  const [start, end] = getRange(extent);
  const limits = [1, -1].map((sign) => (start + end) / 2 + sign * OVERLAP_FRACTION * (end - start));
  const halves: LocalClipper[] = [];
  return (bounds) => {
    const [min, max] = getRange(bounds);
    // The margin keeps the cut clear of the query, whose overlay would otherwise have slivers along it.
    const margin = (OVERLAP_FRACTION * (end - start)) / 10;
    const side = [max < limits[0] - margin, min > limits[1] + margin].indexOf(true);
    if (side < 0) return polygons;
    halves[side] ??= createLocalClipper(clipPolygons(polygons, axis, limits[side], side === 0 ? 1 : -1), depth + 1);
    return halves[side](bounds);
  };
}

function clipPolygons(polygons: readonly Polygon[], axis: 0 | 1, limit: number, sign: number): Polygon[] {
  return polygons
    .map((polygon) => polygon.map((ring) => clipRing(ring, axis, limit, sign)))
    .filter(([outer]) => outer.length > 2)
    .map((polygon) => polygon.filter((ring) => ring.length > 2));
}

/** Sutherland–Hodgman: keeps the part of `ring` where `sign · (coordinate − limit) ≤ 0`. */
function clipRing(ring: Ring, axis: 0 | 1, limit: number, sign: number): Point[] {
  const isInside = (point: Point) => sign * (point[axis] - limit) <= 0;
  return ring.flatMap((point, index) => {
    const next = ring[(index + 1) % ring.length];
    const kept = isInside(point) ? [point] : [];
    if (isInside(point) === isInside(next)) return kept;
    const fraction = (limit - point[axis]) / (next[axis] - point[axis]);
    return [...kept, [point[0] + fraction * (next[0] - point[0]), point[1] + fraction * (next[1] - point[1])] as const];
  });
}

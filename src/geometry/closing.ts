import { offsetPolygons, repairPolygon, union } from './overlay.ts';
import type { Polygon } from './polygon.ts';
import { simplifyRing } from './simplify.ts';

/** Morphological closing with mitred corners: the union of `polygons`, with gaps narrower than `gap` filled. */
export function closeGaps(polygons: readonly Polygon[], gap: number): Polygon[] {
  const closed = union([...offsetPolygons(offsetPolygons(polygons, gap / 2), -gap / 2), ...polygons]);
  return closed.flatMap((polygon) => {
    const rings = polygon.map((ring) => simplifyRing(ring, 0.005));
    return rings[0].length >= 3 ? repairPolygon(rings.filter((ring) => ring.length >= 3)) : [];
  });
}

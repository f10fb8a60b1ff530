import { getIntersectionArea } from './overlay.ts';
import { getBounds, type Polygon } from './polygon.ts';
import { indexPolygons } from './polygon-index.ts';

/** Returns a function that lists the `shapes` overlapping a polygon, by descending intersection area. */
export function createOverlapFinder(shapes: readonly Polygon[]) {
  const search = indexPolygons(shapes);
  return (polygon: Polygon) =>
    search(getBounds(polygon[0]))
      .map((other) => ({ other, shared: getIntersectionArea(polygon, other) }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared);
}

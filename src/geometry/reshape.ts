import { closeGaps } from './closing.ts';
import { subtract } from './overlay.ts';
import { createRectangle, getBounds, type Point, type Polygon } from './polygon.ts';
import { splitPolygon } from './split.ts';

/**
 * Replaces part of a polygon's boundary with `path`. Smaller pieces that the path cuts off are removed, and areas that
 * it encloses outside are added. Returns undefined unless the path crosses the boundary at least twice.
 */
export function reshapePolygon(polygon: Polygon, path: readonly Point[]): Polygon | undefined {
  const { minX, minY, maxX, maxY } = getBounds([...polygon[0], ...path]);
  const size = Math.max(maxX - minX, maxY - minY);
  const [exterior] = subtract([[createRectangle(minX - size, minY - size, 3 * size, 3 * size)]], [[polygon[0]]]);
  const [, ...enclosed] = splitPolygon(exterior, path);
  const [largest, ...offcuts] = splitPolygon(polygon, path);
  if (enclosed.length > 0) return closeGaps([largest, ...enclosed], 0.02)[0];
  return offcuts.length > 0 ? largest : undefined;
}

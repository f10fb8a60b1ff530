import { containsPoint, getArea, getBounds, type Polygon } from '../../geometry/polygon.ts';
import type { Rect } from '../../raster/rect.ts';
import { outlineRegion } from '../outline.ts';
import { createRegionFinder } from '../regions.ts';
import { CELL_PIXELS } from './cells.ts';
import type { Prompt } from './prompt.ts';

const THRESHOLD = 0.5;

const toPixelRect = ({ x, y, width, height }: Rect): Rect => ({
  x: x * CELL_PIXELS,
  y: y * CELL_PIXELS,
  width: width * CELL_PIXELS,
  height: height * CELL_PIXELS,
});

/** Outlines a decoded mask as detection does, and returns the polygon with the most positive clicks, or the largest. */
export function findPromptedPolygon(
  mask: Uint8Array,
  window: Rect,
  { clicks }: Prompt,
  { extent, metresPerPixel }: { extent: Polygon; metresPerPixel: number },
): Polygon | undefined {
  // The edge channel stays zero, because the mask is one roof.
  const values = new Uint8Array(mask.length * 2);
  for (let pixel = 0; pixel < mask.length; pixel++) values[pixel * 2] = mask[pixel];
  const regions = createRegionFinder(THRESHOLD).add({ ...toPixelRect(window), id: 0, values, neighbours: {} });
  const settings = { metresPerPixel, classes: ['building'], threshold: THRESHOLD, tile: window.width * CELL_PIXELS };
  const countClicks = (polygon: Polygon) =>
    clicks.filter(({ position, isPositive }) => isPositive && containsPoint(polygon, position)).length;
  return regions
    .flatMap((runs) => outlineRegion(runs, settings, extent))
    .map(({ polygon }) => polygon)
    .sort((a, b) => countClicks(b) - countClicks(a) || getArea(b) - getArea(a))[0];
}

export function touchesWindowBorder([outer]: Polygon, window: Rect): boolean {
  const { x, y, width, height } = toPixelRect(window);
  const { minX, minY, maxX, maxY } = getBounds(outer);
  return Math.min(minX - x, minY - y, x + width - maxX, y + height - maxY) < CELL_PIXELS;
}

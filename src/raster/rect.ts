import { getPixelWords, type Pixels } from '../platform/pixels.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Size {
  readonly x: number;
  readonly y: number;
}

export const createRect = (x: number, y: number, { width, height }: Size): Rect => ({ x, y, width, height });

export const expandRect = ({ x, y, width, height }: Rect, margin: number): Rect => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

/** The width or height of the result is 0 if the rectangles are disjoint. */
export function intersectRects(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

export const clipRect = (rect: Rect, size: Size) => intersectRects(rect, createRect(0, 0, size));

/** Lists, row by row, the rectangles that intersect `rect` in a grid of `gridSize` anchored at the origin. */
export function listGridRects(rect: Rect, gridSize: Size): Rect[] {
  const rects: Rect[] = [];
  if (rect.width === 0 || rect.height === 0) return rects;
  for (let y = rect.y - (rect.y % gridSize.height); y < rect.y + rect.height; y += gridSize.height) {
    for (let x = rect.x - (rect.x % gridSize.width); x < rect.x + rect.width; x += gridSize.width)
      rects.push(createRect(x, y, gridSize));
  }
  return rects;
}

/** Calls `visit` for each row of `region`, with the row's start index in rectangles `a` and `b`, which contain it. */
export function forEachRow(
  region: Rect,
  a: Rect,
  b: Rect,
  visit: (indexInA: number, indexInB: number, length: number) => void,
): void {
  for (let y = region.y; y < region.y + region.height && region.width > 0; y++) {
    visit((y - a.y) * a.width + region.x - a.x, (y - b.y) * b.width + region.x - b.x, region.width);
  }
}

/** Copies the overlap of `source` into `target`, with the source's top left at (x, y) of the target. */
export function copyPixels(source: Pixels, target: Pixels, x: number, y: number): void {
  const [from, to] = [getPixelWords(source), getPixelWords(target)];
  const sourceRect = createRect(x, y, source);
  forEachRow(clipRect(sourceRect, target), sourceRect, createRect(0, 0, target), (start, out, length) =>
    to.set(from.subarray(start, start + length), out),
  );
}

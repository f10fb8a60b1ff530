import type { Pixels } from '../platform/pixels.ts';
import { createGroundGrid, type ImageInfo } from './image-info.ts';
import type { Pyramid } from './pyramid.ts';
import { cropGrid, readWindow } from './window.ts';

/** Few rows, because each row of windows decodes the full width of a stripped file. */
const ROWS = 4;
const COLUMNS = 6;

/** Reads a representative sample of windows, evenly spaced over `image`. */
export async function sampleWindows(image: ImageInfo & Pyramid, metres: number, maxSide: number): Promise<Pixels[]> {
  const grid = createGroundGrid(image, metres);
  const listSpans = (length: number, maxCount: number) => {
    const count = Math.min(maxCount, Math.ceil(length / maxSide));
    const side = Math.min(maxSide, Math.ceil(length / count));
    return Array.from({ length: count }, (_, i) => [Math.round(((i + 0.5) * length) / count - side / 2), side]);
  };
  const windows: Pixels[] = [];
  for (const [y, height] of listSpans(grid.height, ROWS)) {
    for (const [x, width] of listSpans(grid.width, COLUMNS))
      windows.push(await readWindow(image, cropGrid(grid, { x, y, width, height })));
  }
  return windows;
}

import { clamp } from './numbers.ts';
import { getBounds, type Point, type Polygon } from './polygon.ts';

/** One byte per pixel, in row-major order. */
export interface Mask {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export function createMask(width: number, height: number): Mask {
  return { width, height, data: new Uint8Array(width * height) };
}

/** Calls `visit` for each run of pixels whose centres lie in the polygon, which is GDAL's rule. `end` is exclusive. */
export function forEachSpan(
  polygon: Polygon,
  size: { width: number; height: number },
  visit: (row: number, start: number, end: number) => void,
): void {
  const { minY, maxY } = getBounds(polygon[0]);
  const firstRow = Math.max(0, Math.ceil(minY - 0.5));
  const endRow = Math.min(size.height, Math.ceil(maxY - 0.5));
  if (!(firstRow < endRow)) return;
  // A counting sort groups the crossings by row. Entry i is first where row i starts, and finally where it ends.
  const offsets = new Int32Array(endRow - firstRow + 1);
  forEachEdge(polygon, firstRow, endRow, (_from, _to, start, end) => {
    for (let row = start; row < end; row++) offsets[row - firstRow + 1]++;
  });
  for (let i = 1; i < offsets.length; i++) offsets[i] += offsets[i - 1];
  const columns = new Int32Array(offsets[offsets.length - 1]);
  forEachEdge(polygon, firstRow, endRow, ([x1, y1], [x2, y2], start, end) => {
    for (let row = start; row < end; row++) {
      const column = Math.floor(x1 + ((row + 0.5 - y1) * (x2 - x1)) / (y2 - y1) + 0.5);
      columns[offsets[row - firstRow]++] = clamp(column, 0, size.width);
    }
  });
  for (let row = firstRow, i = 0; row < endRow; row++) {
    const rowEnd = offsets[row - firstRow];
    if (rowEnd - i > 2) columns.subarray(i, rowEnd).sort();
    for (; i < rowEnd; i += 2) {
      const start = Math.min(columns[i], columns[i + 1]);
      const end = Math.max(columns[i], columns[i + 1]);
      if (start < end) visit(row, start, end);
    }
  }
}

/** Calls `visit` for each edge, with the rows from `firstRow` to `endRow` whose centre lines it crosses. */
function forEachEdge(
  polygon: Polygon,
  firstRow: number,
  endRow: number,
  visit: (from: Point, to: Point, startRow: number, endRow: number) => void,
): void {
  for (const ring of polygon) {
    for (let i = 0; i < ring.length; i++) {
      const from = ring[i];
      const to = ring[(i + 1) % ring.length];
      const start = Math.max(firstRow, Math.ceil(Math.min(from[1], to[1]) - 0.5));
      const end = Math.min(endRow, Math.ceil(Math.max(from[1], to[1]) - 0.5));
      if (start < end) visit(from, to, start | 0, end | 0);
    }
  }
}

export function fillPolygon(mask: Mask, polygon: Polygon, value: number): void {
  forEachSpan(polygon, mask, (row, start, end) =>
    mask.data.fill(value, row * mask.width + start, row * mask.width + end),
  );
}

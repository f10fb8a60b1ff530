import type { Polygon } from '../../geometry/polygon.ts';
import { forEachSpan } from '../../geometry/rasterise.ts';
import type { Size } from '../../raster/rect.ts';

// COCO's run-length encoding lists alternating runs of 0 and 1 in column-major order, starting with 0. Its string form
// stores each count (from the fourth on, less the one two before it) in 5-bit groups, least significant first, offset
// to ASCII from “0”. Bit 5 of a group says that another follows, and bit 4 of the last is the sign.

const ASCII_OFFSET = 48;
const CONTINUATION_BIT = 0x20;
const SIGN_BIT = 0x10;

/** `polygons` are disjoint, and lie along pixel edges. */
export function encodeRle(polygons: readonly Polygon[], { width, height }: Size): string {
  const spans: [start: number, end: number][] = [];
  for (const polygon of polygons) {
    const transposed = polygon.map((ring) => ring.map(([x, y]) => [y, x] as const));
    forEachSpan(transposed, { width: height, height: width }, (column, start, end) =>
      spans.push([column * height + start, column * height + end]),
    );
  }
  const boundaries = [0];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (boundaries.length > 1 && boundaries.at(-1) === start) boundaries[boundaries.length - 1] = end;
    else boundaries.push(start, end);
  }
  if (boundaries.at(-1) !== width * height) boundaries.push(width * height);
  const counts = boundaries.slice(1).map((boundary, i) => boundary - boundaries[i]);
  return counts.map((count, i) => encodeCount(i > 2 ? count - counts[i - 2] : count)).join('');
}

function encodeCount(count: number): string {
  const group = count & 0x1f;
  const rest = count >> 5;
  const isLast = rest === (group & SIGN_BIT ? -1 : 0);
  return (
    String.fromCharCode(ASCII_OFFSET + group + (isLast ? 0 : CONTINUATION_BIT)) + (isLast ? '' : encodeCount(rest))
  );
}

function decodeCounts(text: string): number[] {
  const counts: number[] = [];
  let value = 0;
  let shift = 0;
  for (const character of text) {
    const group = character.charCodeAt(0) - ASCII_OFFSET;
    value |= (group & 0x1f) << shift;
    shift += 5;
    if (group & CONTINUATION_BIT) continue;
    if (group & SIGN_BIT) value |= -1 << shift;
    counts.push(counts.length > 2 ? value + counts[counts.length - 2] : value);
    value = 0;
    shift = 0;
  }
  return counts;
}

/** Calls `visit` with the row-major index of each set pixel. */
export function forEachRlePixel(
  counts: string | readonly number[],
  { width, height }: Size,
  visit: (index: number) => void,
): void {
  let position = 0;
  for (const [i, count] of (typeof counts === 'string' ? decodeCounts(counts) : counts).entries()) {
    const end = Math.min(position + count, width * height);
    if (i % 2 === 1) for (let p = position; p < end; p++) visit((p % height) * width + Math.floor(p / height));
    position = Math.max(position, end);
  }
}

import type { Rect } from '../raster/rect.ts';
import type { Run } from './regions.ts';
import { BACKGROUND, segmentByEdges, UNASSIGNED } from './watershed.ts';

/** One building's pixels. */
export interface Roof {
  /** On the detection grid. */
  readonly bounds: Rect;
  readonly pixelCount: number;
  /** The mean of each of the network's outputs, from 0 to 1. */
  readonly means: readonly number[];
  has(x: number, y: number): boolean;
}

/** Splits a connected region along the edges that the network predicts in it. */
export function splitIntoRoofs(runs: readonly Run[], channelCount: number, metresPerPixel: number): Roof[] {
  // A margin of background lets flood fills step to any neighbour without a bounds check.
  const left = runs.reduce((min, { start }) => Math.min(min, start), Infinity) - 1;
  const top = runs.reduce((min, { y }) => Math.min(min, y), Infinity) - 1;
  const width = runs.reduce((max, { end }) => Math.max(max, end), 0) + 1 - left;
  const height = runs.reduce((max, { y }) => Math.max(max, y), 0) + 2 - top;
  const labels = new Int32Array(width * height).fill(BACKGROUND);
  const edges = new Uint8Array(width * height);
  for (const { y, start, end, values } of runs) {
    const offset = (y - top) * width + start - left;
    labels.fill(UNASSIGNED, offset, offset + end - start);
    for (let i = 0; i < end - start; i++) edges[offset + i] = values[i * channelCount + 1];
  }
  segmentByEdges({ width, labels, edges }, metresPerPixel);

  const totals = new Map<
    number,
    { minX: number; minY: number; maxX: number; maxY: number; count: number; sums: number[] }
  >();
  for (const { y, start, end, values } of runs) {
    const rowOffset = (y - top) * width - left;
    for (let x = start; x < end;) {
      const label = labels[rowOffset + x];
      const total = totals.get(label) ?? {
        minX: x,
        minY: y,
        maxX: x,
        maxY: y,
        count: 0,
        sums: Array(channelCount).fill(0),
      };
      totals.set(label, total);
      total.minX = Math.min(total.minX, x);
      for (; x < end && labels[rowOffset + x] === label; x++) {
        total.count++;
        for (let channel = 0; channel < channelCount; channel++)
          total.sums[channel] += values[(x - start) * channelCount + channel];
      }
      total.maxX = Math.max(total.maxX, x - 1);
      total.minY = Math.min(total.minY, y);
      total.maxY = Math.max(total.maxY, y);
    }
  }
  // Runs arrive in an order that depends on the tiles', and labels do not.
  return [...totals]
    .sort(([a], [b]) => a - b)
    .map(([label, { minX, minY, maxX, maxY, count, sums }]) => ({
      bounds: { x: minX, y: minY, width: maxX - minX + 1, height: maxY - minY + 1 },
      pixelCount: count,
      means: sums.map((sum) => sum / count / 255),
      has: (x, y) => labels[(y - top) * width + x - left] === label,
    }));
}

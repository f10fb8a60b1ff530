import type { BlendedBlock } from './blend.ts';

/** A horizontal run of roof pixels, with their probabilities. `end` is exclusive. */
export interface Run {
  readonly y: number;
  readonly start: number;
  readonly end: number;
  readonly values: Uint8Array;
}

/** The 4-connected regions of one block in which channel 0 exceeds `level`. Their runs are views of its values. */
export function findBlockRegions({ x, y, width, height, values }: BlendedBlock, level: number): Run[][] {
  const channelCount = values.length / (width * height);
  const runs: Run[] = [];
  // A disjoint-set forest over the indices of `runs`.
  const parents: number[] = [];
  const findRoot = (first: number) => {
    let index = first;
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (let row = 0, aboveIndex = 0; row < height; row++) {
    const rowIndex = runs.length;
    const rowOffset = row * width * channelCount;
    for (let column = 0; column < width; column++) {
      if (values[rowOffset + column * channelCount] <= level) continue;
      const first = column;
      while (column < width && values[rowOffset + column * channelCount] > level) column++;
      const runValues = values.subarray(rowOffset + first * channelCount, rowOffset + column * channelCount);
      const run = { y: y + row, start: x + first, end: x + column, values: runValues };
      const index = runs.push(run) - 1;
      parents.push(index);
      while (aboveIndex < rowIndex && runs[aboveIndex].end <= run.start) aboveIndex++;
      for (let other = aboveIndex; other < rowIndex && runs[other].start < run.end; other++) {
        parents[findRoot(index)] = findRoot(other);
      }
    }
    aboveIndex = rowIndex;
  }
  return [...Map.groupBy(runs, (_, index) => findRoot(index)).values()];
}

import type { Size } from '../../raster/rect.ts';

// The layout of an embedding, as `embedImage` writes it: rows of cells, and each cell's channels.

/** Pixels along one side of a cell. */
export const CELL_PIXELS = 4;
export const CELL_CHANNELS = 32;
const EDGE_CHANNEL = 27;

/** The channels after the edge channel hold four roof logits, each divided by four. */
function getRoofLogit(cells: Float32Array, cell: number): number {
  const start = cell * CELL_CHANNELS + EDGE_CHANNEL + 1;
  return cells[start] + cells[start + 1] + cells[start + 2] + cells[start + 3];
}

export const getRoofProbability = (cells: Float32Array, cell: number) => 1 / (1 + Math.exp(-getRoofLogit(cells, cell)));

/** The cells of the detector's roof that are 4-connected to `start` without crossing an edge. */
export function findRoofCore(cells: Float32Array, { width, height }: Size, start: number): Set<number> {
  const isCore = (cell: number) => getRoofLogit(cells, cell) > 0 && cells[cell * CELL_CHANNELS + EDGE_CHANNEL] < 0;
  const core = new Set([start].filter(isCore));
  for (const cell of core) {
    const column = cell % width;
    const neighbours = [cell - width, cell + width, column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1];
    for (const next of neighbours) if (next >= 0 && next < width * height && isCore(next)) core.add(next);
  }
  return core;
}

import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Pixels } from '../../platform/pixels.ts';
import { getCacheTileSize, type Level, readRect } from '../level.ts';
import { clipRect, createRect, type Rect } from '../rect.ts';
import { BORDER, type BorderColour, CELL_SIZE, classifyCells, ENCLOSED, GROUND, UNIFORM } from './cells.ts';

const CACHE_BYTES = 2 ** 24;

/**
 * Tells which cells of `level` belong to a border of `colour`. Connectivity is searched on demand, depth first towards
 * the nearest edge, so that reading one window never requires a pass over the whole image.
 */
export function createBorderMap(level: Level, colour: BorderColour) {
  const [columnCount, rowCount] = [level.width, level.height].map((side) => Math.ceil(side / CELL_SIZE));
  const cacheTile = getCacheTileSize(level);
  const [tileColumns, tileRows] = [cacheTile.width, cacheTile.height].map((side) => Math.ceil(side / CELL_SIZE));
  const tileSize = { width: tileColumns * CELL_SIZE, height: tileRows * CELL_SIZE };
  const tiles = new LRUCache<number, Uint8Array>({
    maxSize: Math.max(CACHE_BYTES, tileColumns * tileRows),
    sizeCalculation: ({ length }) => length,
  });
  const getTileKey = (column: number, row: number) =>
    row - (row % tileRows) + (column - (column % tileColumns)) * rowCount;
  const getCellIndex = (column: number, row: number) =>
    (row % tileRows) * Math.min(tileColumns, columnCount - column + (column % tileColumns)) + (column % tileColumns);
  const isOutside = (column: number, row: number) => column < 0 || row < 0 || column >= columnCount || row >= rowCount;

  /** Classifies a tile, unless it is cached. `getPixels` spares reading pixels that the caller has. */
  async function loadTile(column: number, row: number, getPixels?: (rect: Rect) => Pixels | undefined) {
    let states = tiles.get(getTileKey(column, row));
    if (states) return states;
    const [x, y] = [column - (column % tileColumns), row - (row % tileRows)].map((cell) => cell * CELL_SIZE);
    const rect = clipRect(createRect(x, y, tileSize), level);
    states = classifyCells(getPixels?.(rect) ?? (await readRect(level, rect)), colour);
    tiles.set(getTileKey(column, row), states);
    return states;
  }

  /** Marks the cells visited from a UNIFORM cell as BORDER or ENCLOSED, and returns that state. */
  async function searchForEdge(startColumn: number, startRow: number): Promise<number> {
    const visited = new Map<number, [states: Uint8Array, index: number]>();
    const stack = [[startColumn, startRow]];
    let result = ENCLOSED;
    for (let cell = stack.pop(); cell && result === ENCLOSED; cell = stack.pop()) {
      const [column, row] = cell;
      if (isOutside(column, row)) result = BORDER;
      else if (!visited.has(row * columnCount + column)) {
        const states = tiles.get(getTileKey(column, row)) ?? (await loadTile(column, row));
        const index = getCellIndex(column, row);
        if (states[index] === BORDER) result = BORDER;
        if (states[index] !== UNIFORM) continue;
        visited.set(row * columnCount + column, [states, index]);
        const neighbours = [
          [column - 1, row, column],
          [column + 1, row, columnCount - column],
          [column, row - 1, row],
          [column, row + 1, rowCount - row],
        ];
        stack.push(...neighbours.sort((a, b) => b[2] - a[2]));
      }
    }
    for (const [states, index] of visited.values()) states[index] = result;
    return result;
  }

  const runExclusive = pLimit(1);
  return {
    tileSize,
    loadTile,
    /** State of a cell, never UNIFORM. Cells outside the image are GROUND. It is synchronous where the state is known. */
    getState(column: number, row: number): number | Promise<number> {
      if (isOutside(column, row)) return GROUND;
      const state = tiles.get(getTileKey(column, row))?.[getCellIndex(column, row)] ?? UNIFORM;
      if (state !== UNIFORM) return state;
      return runExclusive(async () => {
        const loaded = (await loadTile(column, row))[getCellIndex(column, row)];
        return loaded === UNIFORM ? searchForEdge(column, row) : loaded;
      });
    },
  };
}

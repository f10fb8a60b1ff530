import { LRUCache } from 'lru-cache';
import { clamp } from '../geometry/numbers.ts';
import { runConcurrently } from '../platform/job.ts';
import type { Pixels } from '../platform/pixels.ts';
import { getCacheTileSize, type Level, readRect } from './level.ts';
import type { Pyramid } from './pyramid.ts';
import { clipRect, copyPixels, createRect, listGridRects, type Rect } from './rect.ts';

/** Wraps a level so that its reads are cached. */
export type LevelCache = <L extends Level>(level: L) => L;

const MIN_PYRAMID_BYTES = 96 * 2 ** 20;
/** A row of windows across a stripped file must fit, or each window would decode the same strips again. */
const PYRAMID_ROWS = 1024;
const MAX_CONCURRENT_TILES = 6;

/** All wrapped levels share `budgetBytes`. A tile larger than the budget evicts every other tile. */
export function createLevelCache(budgetBytes: number): LevelCache {
  const tiles = new LRUCache<string, Promise<Pixels>>({ maxSize: budgetBytes });
  let levelCount = 0;
  return (level) => {
    const [id, size] = [levelCount++, getCacheTileSize(level)];
    const readTile = (tile: Rect) => {
      const key = `${id}/${tile.x}/${tile.y}`;
      let pixels = tiles.get(key);
      if (!pixels) {
        pixels = readRect(level, clipRect(tile, level));
        pixels.catch(() => tiles.delete(key));
        tiles.set(key, pixels, { size: Math.min(budgetBytes, size.width * size.height * 4) });
      }
      return pixels;
    };
    const concurrency = clamp(Math.floor(budgetBytes / (size.width * size.height * 16)), 1, MAX_CONCURRENT_TILES);
    const readInto = (target: Pixels, x: number, y: number) =>
      runConcurrently(concurrency, listGridRects(clipRect(createRect(x, y, target), level), size), async (tile) =>
        copyPixels(await readTile(tile), target, tile.x - x, tile.y - y),
      );
    return { ...level, readInto };
  };
}

export function createCachedPyramid({ width, height, levels }: Pyramid): Pyramid {
  const cache = createLevelCache(Math.max(MIN_PYRAMID_BYTES, levels[0].block.width * PYRAMID_ROWS * 4));
  return { width, height, levels: levels.map(cache) };
}

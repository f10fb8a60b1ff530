import { LRUCache } from 'lru-cache';
import type { Point } from '../../geometry/polygon.ts';
import type { Rect } from '../../raster/rect.ts';
import { CELL_CHANNELS } from './cells.ts';

/** Cells along one side of a tile's embedding. */
export const TILE_CELLS = 80;

const MAX_CACHE_BYTES = 128 << 20;
const MAX_TILE_COUNT = Math.floor(MAX_CACHE_BYTES / (4 * CELL_CHANNELS * TILE_CELLS ** 2));

/** The column and row of each tile that `window`, in cells, intersects. */
function listTiles({ x, y, width, height }: Rect): Point[] {
  const tiles: Point[] = [];
  for (let row = Math.floor(y / TILE_CELLS); row * TILE_CELLS < y + height; row++) {
    for (let column = Math.floor(x / TILE_CELLS); column * TILE_CELLS < x + width; column++) tiles.push([column, row]);
  }
  return tiles;
}

/** Assembles the embedding of any window of an image from cached tiles. */
export function createEmbeddingCache(embedTile: (tile: Point) => Promise<Float32Array>) {
  const cache = new LRUCache<string, Promise<Float32Array>>({ max: MAX_TILE_COUNT });
  let prefetchQueue: Point[] = [];
  let isPrefetching = false;

  function getTile(tile: Point): Promise<Float32Array> {
    const key = String(tile);
    const embedding = cache.get(key) ?? embedTile(tile);
    cache.set(key, embedding);
    embedding.catch(() => cache.delete(key));
    return embedding;
  }

  return {
    async read(window: Rect): Promise<Float32Array> {
      const result = new Float32Array(window.width * window.height * CELL_CHANNELS);
      const copyTile = async (tile: Point) => {
        const embedding = await getTile(tile);
        const [left, top] = tile.map((index) => index * TILE_CELLS);
        const x = Math.max(left, window.x);
        const rowLength = (Math.min(left + TILE_CELLS, window.x + window.width) - x) * CELL_CHANNELS;
        for (let y = Math.max(top, window.y); y < Math.min(top + TILE_CELLS, window.y + window.height); y++) {
          const start = ((y - top) * TILE_CELLS + x - left) * CELL_CHANNELS;
          const offset = ((y - window.y) * window.width + x - window.x) * CELL_CHANNELS;
          result.set(embedding.subarray(start, start + rowLength), offset);
        }
      };
      await Promise.all(listTiles(window).map(copyTile));
      return result;
    },

    /** Replaces the earlier request. Tiles are embedded one at a time, so that `read` waits behind at most one. */
    async prefetch(windows: readonly Rect[]): Promise<void> {
      const uniqueTiles = new Map(windows.flatMap(listTiles).map((tile) => [String(tile), tile]));
      prefetchQueue = [...uniqueTiles.values()].slice(0, MAX_TILE_COUNT / 2);
      if (isPrefetching) return;
      isPrefetching = true;
      try {
        for (let tile = prefetchQueue.shift(); tile; tile = prefetchQueue.shift()) await getTile(tile);
      } finally {
        isPrefetching = false;
      }
    },
  };
}

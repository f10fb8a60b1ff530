import { getChunkSize } from '../chunks.ts';
import { hasWideBlocks } from '../level.ts';
import type { Raster } from '../raster.ts';
import type { Size } from '../rect.ts';

/**
 * Layout of the display pyramid. A large image without overviews is read once, chunk by chunk, into compressed tiles
 * for the map. Each chunk holds its region of every level, so any worker can encode chunks in any order. The tiles are
 * lossy and serve display only.
 */
export interface DisplayLayout extends Size {
  /** Index of the coarsest level stored in the file. Sizes in this layout are in its pixels. */
  readonly baseLevel: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly chunkSize: Size;
  /** Finest and coarsest cached levels, as the number of halvings from `baseLevel`. */
  readonly firstLevel: number;
  readonly lastLevel: number;
}

/** Increment when the content or encoding of chunks changes, to invalidate cached ones. */
export const DISPLAY_CHUNK_VERSION = 2;

/** A level up to this size is fast enough to read directly. */
const MAX_DIRECT_READ_PIXELS = 2 ** 24;
const LAST_LEVEL_SIDE = 2048;
const TILE_SIZE: Size = { width: 1024, height: 256 };
const MIN_TILE_PIXELS = 2 ** 17;

/** Returns undefined for an image that needs no display pyramid. */
export function planDisplayLayout({ levels, largestBlockBytes }: Raster): DisplayLayout | undefined {
  const base = levels.findLastIndex(({ isStored }) => isStored);
  const { width, height, scaleX, scaleY, block } = levels[base];
  if (width * height <= MAX_DIRECT_READ_PIXELS) return undefined;
  return {
    baseLevel: base,
    width,
    height,
    scaleX,
    scaleY,
    chunkSize: getChunkSize(block),
    // The full resolution of a tiled file is faster to read from the file than to cache.
    firstLevel: hasWideBlocks({ block }) || largestBlockBytes > 0 ? 0 : 1,
    lastLevel: Math.ceil(Math.log2(Math.max(width, height) / LAST_LEVEL_SIDE)),
  };
}

export function getDisplayTileSize({ chunkSize }: DisplayLayout, level: number): Size {
  // The finest level is stored as residuals in the tiles of the next.
  const [stored, scale] = level > 0 ? [level, 1] : [1, 2];
  // Tiles of a chunk with few rows are wider, which bounds the number of tiles in a view.
  const height = Math.min(TILE_SIZE.height, chunkSize.height >> stored);
  return {
    width: scale * Math.min(Math.max(TILE_SIZE.width, MIN_TILE_PIXELS / height), chunkSize.width >> stored),
    height: scale * height,
  };
}

/** Index of the chunk that contains pixel (x, y) of `level`. */
export function getChunkIndex({ width, chunkSize }: DisplayLayout, level: number, x: number, y: number): number {
  return (
    Math.floor((y << level) / chunkSize.height) * Math.ceil(width / chunkSize.width) +
    Math.floor((x << level) / chunkSize.width)
  );
}

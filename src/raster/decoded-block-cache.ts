import { createLevelCache } from './cache.ts';
import type { Level } from './level.ts';

const LARGE_BLOCK_PIXELS = 2 ** 22;
const BUDGET_BYTES = 2 ** 29;

/** Caches the decoded JPEGs, PNGs and very large strips of one image, which cannot be decoded partially. */
export interface DecodedBlockCache {
  /** Returns a level with small blocks, backed by this cache if the blocks of `level` are large. */
  wrapLevel(level: Level): Level;
  /** Decoded size of the largest cached block, or 0 if there is none. */
  readonly largestBlockBytes: number;
}

export const isLargeBlock = (pixels: number) => pixels > LARGE_BLOCK_PIXELS;

export function createDecodedBlockCache(): DecodedBlockCache {
  const cache = createLevelCache(BUDGET_BYTES);
  const blockCache = {
    largestBlockBytes: 0,
    wrapLevel(level: Level) {
      const pixels = level.block.width * level.block.height;
      if (!isLargeBlock(pixels)) return level;
      blockCache.largestBlockBytes = Math.max(blockCache.largestBlockBytes, pixels * 4);
      return { ...cache(level), block: { width: 256, height: 256 } };
    },
  };
  return blockCache;
}

/** Extra memory of each thread that reads an image. Decoding a large block peaks at about three times its size. */
export const estimateReaderBytes = ({ largestBlockBytes }: { largestBlockBytes: number }) => 3 * largestBlockBytes;

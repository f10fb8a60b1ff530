import { createPixels, type Pixels } from '../platform/pixels.ts';
import { copyPixels, type Rect, type Size } from './rect.ts';

/** One resolution of an image. Each pixel is opaque, or all zero where the image has no data. */
export interface Level extends Size {
  /** Unit of decoding: reading any pixel of a block costs as much as reading the whole block. */
  readonly block: Size;
  /** Overwrites `target` with the pixels from (x, y). Pixels outside the image are left unchanged or zeroed. */
  readInto(target: Pixels, x: number, y: number): Promise<void>;
}

export async function readRect(level: Level, { x, y, width, height }: Rect): Promise<Pixels> {
  const pixels = createPixels(width, height);
  await level.readInto(pixels, x, y);
  return pixels;
}

export function createMemoryLevel(pixels: Pixels): Level {
  const { width, height } = pixels;
  return {
    width,
    height,
    block: { width: 1, height: 1 },
    readInto: async (target, x, y) => copyPixels(pixels, target, -x, -y),
  };
}

/** Unit of caching: a whole number of blocks, large enough to amortise a read. */
export function getCacheTileSize({ width, height, block }: Level): Size {
  const roundUp = (length: number, step: number) => Math.ceil(length / step) * step;
  const tileWidth = Math.min(width, roundUp(256, block.width));
  return { width: tileWidth, height: Math.min(height, roundUp(Math.max(16, 65_536 / tileWidth), block.height)) };
}

/** Whether reading a small window decodes whole rows of a wide image. */
export const hasWideBlocks = ({ block }: Pick<Level, 'block'>) => block.width > 4096;

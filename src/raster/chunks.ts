import { clipRect, createRect, listGridRects, type Rect, type Size } from './rect.ts';

const CHUNK_PIXELS = 2 ** 22;

/** Size of the chunks for a pass over a whole level: powers of two that follow its `block` shape and bound memory. */
export function getChunkSize(block: Size): Size {
  const ceilToPowerOfTwo = (length: number) => 2 ** Math.ceil(Math.log2(length));
  const width = ceilToPowerOfTwo(Math.max(2048, block.width));
  return { width, height: ceilToPowerOfTwo(Math.max(256, CHUNK_PIXELS / width, Math.min(1024, block.height))) };
}

export const listChunks = (level: Size, chunkSize: Size): Rect[] =>
  listGridRects(createRect(0, 0, level), chunkSize).map((chunk) => clipRect(chunk, level));

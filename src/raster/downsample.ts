import { createPixelAllocator, getPixelWords, type Pixels } from '../platform/pixels.ts';
import { getCacheTileSize, type Level } from './level.ts';
import { clipRect, createRect, intersectRects, listGridRects } from './rect.ts';

/** A level at half the resolution of `finer`, computed on demand. */
export function createDownsampledLevel(finer: Level): Level {
  const halveBlockSide = (side: number, levelSide: number) =>
    side >= levelSide || side % 2 === 0 ? Math.ceil(side / 2) : side;
  // Concurrent reads need a buffer each. Reusing them spares the garbage collector.
  const idleAllocators: ReturnType<typeof createPixelAllocator>[] = [];
  const level: Level = {
    width: Math.ceil(finer.width / 2),
    height: Math.ceil(finer.height / 2),
    block: {
      width: halveBlockSide(finer.block.width, finer.width),
      height: halveBlockSide(finer.block.height, finer.height),
    },
    async readInto(target, x, y) {
      const requested = clipRect(createRect(x, y, target), level);
      const allocatePixels = idleAllocators.pop() ?? createPixelAllocator();
      // Tile by tile, because a coarse window can cover the whole image.
      for (const tile of listGridRects(requested, getCacheTileSize(level))) {
        const region = intersectRects(tile, requested);
        const pixels = allocatePixels(region.width * 2, region.height * 2);
        await finer.readInto(pixels, region.x * 2, region.y * 2);
        downsampleInto(pixels, target, region.x - x, region.y - y);
      }
      idleAllocators.push(allocatePixels);
    },
  };
  return level;
}

/** Averages 2 × 2 pixels of an image with even sides. Pixels without data are excluded, so the edge is not darkened. */
export function downsampleInto(pixels: Pixels, result: Pixels, left = 0, top = 0): void {
  const source = getPixelWords(pixels);
  const target = getPixelWords(result);
  for (let y = 0; y < pixels.height / 2; y++)
    downsampleRow(source, 2 * y * pixels.width, pixels.width, target, (top + y) * result.width + left);
}

function downsampleRow(source: Int32Array, start: number, width: number, target: Int32Array, offset: number): void {
  const stride = width | 0;
  for (let i = start | 0, end = (start + width) | 0, out = offset | 0; i < end; i = (i + 2) | 0, out = (out + 1) | 0) {
    const a = source[i];
    const b = source[(i + 1) | 0];
    const c = source[(i + stride) | 0];
    const d = source[(i + stride + 1) | 0];
    // Red and blue are summed in one word.
    const redBlue = ((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff)) | 0;
    const green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) | 0;
    if ((a & b & c & d) < 0) {
      target[out] = 0xff000000 | (((redBlue + 0x20002) >> 2) & 0xff00ff) | (((green + 0x200) >> 2) & 0xff00);
      continue;
    }
    const count = (a >>> 31) + (b >>> 31) + (c >>> 31) + (d >>> 31);
    target[out] =
      count < 2
        ? 0
        : 0xff000000 | (((redBlue >> 16) / count) << 16) | ((green / count) & 0xff00) | ((redBlue & 0xffff) / count);
  }
}

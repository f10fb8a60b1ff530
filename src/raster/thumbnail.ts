import { clamp } from '../geometry/numbers.ts';
import { runConcurrently, runOnWorkers } from '../platform/job.ts';
import { createPixelAllocator, createPixels, getPixelWords, type Pixels } from '../platform/pixels.ts';
import { sumChannels } from './channel-sums.ts';
import { type Level, readRect } from './level.ts';
import type { Raster } from './raster.ts';
import { createRect, type Size } from './rect.ts';

const BUDGET_PIXELS = 12e6;
const MAX_SIDE = 768;
const THIN_STRIP_ROWS = 64;

/** A low-resolution image to stretch over the whole raster. Its cost is about constant for any raster size. */
export async function readThumbnail({ levels, largestBlockBytes }: Raster): Promise<Pixels> {
  const level = levels.findLast(({ isStored }) => isStored) ?? levels[0];
  const { width, height, block } = level;
  if (width * height <= BUDGET_PIXELS) {
    const smallLevel = levels.find((candidate) => Math.max(candidate.width, candidate.height) <= MAX_SIDE) ?? level;
    return readRect(smallLevel, createRect(0, 0, smallLevel));
  }
  const count = (length: number, fraction: number) => clamp(Math.round(length * fraction), 1, MAX_SIDE);
  if (block.height <= THIN_STRIP_ROWS) {
    return sampleRows(level, {
      width: count(width, 1),
      height: count(height, BUDGET_PIXELS / (width * height * block.height)),
    });
  }
  const fraction = Math.sqrt(
    BUDGET_PIXELS / (width * height * Math.max(block.width * block.height, largestBlockBytes / 4)),
  );
  return sampleBlocks(level, { width: count(width, fraction), height: count(height, fraction) });
}

const getSampleCentre = (index: number, count: number, length: number) => Math.floor(((index + 0.5) * length) / count);

async function sampleRows(level: Level, { width, height }: Size): Promise<Pixels> {
  const result = createPixels(width, height);
  const target = getPixelWords(result);
  const sampleRow = async (allocatePixels: ReturnType<typeof createPixelAllocator>, row: number) => {
    const line = allocatePixels(level.width, 1);
    await level.readInto(line, 0, getSampleCentre(row, height, level.height));
    const source = getPixelWords(line);
    for (let x = 0; x < width; x++) target[row * width + x] = source[getSampleCentre(x, width, level.width)];
  };
  await runOnWorkers(Array.from({ length: 8 }, createPixelAllocator), [...Array(height).keys()], sampleRow);
  return result;
}

async function sampleBlocks(level: Level, { width, height }: Size): Promise<Pixels> {
  const result = createPixels(width, height);
  const { block } = level;
  const sampleBlock = async (i: number) => {
    const [x, y] = [
      getSampleCentre(i % width, width, level.width),
      getSampleCentre(Math.floor(i / width), height, level.height),
    ];
    const [red, green, blue, valid] = sumChannels(
      await readRect(level, createRect(x - (x % block.width), y - (y % block.height), block)),
    );
    if (valid * 2 > block.width * block.height) result.data.set([red / valid, green / valid, blue / valid, 255], i * 4);
  };
  await runConcurrently(4, [...Array(width * height).keys()], sampleBlock);
  return result;
}

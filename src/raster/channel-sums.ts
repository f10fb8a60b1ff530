import { type Job, runOnWorkers } from '../platform/job.ts';
import { createPixelAllocator, getPixelWords, type Pixels } from '../platform/pixels.ts';
import type { Level } from './level.ts';
import type { Rect } from './rect.ts';

/** Sums of red, green and blue, followed by the number of pixels with data. */
export type ChannelSums = Float64Array;

export function sumChannels(pixels: Pixels, sums: ChannelSums = new Float64Array(4)): ChannelSums {
  const words = getPixelWords(pixels);
  // Two channels share a word, which holds the sums of 128 pixels.
  for (let start = 0; start < words.length; start += 128) {
    let redBlue = 0;
    let greenAlpha = 0;
    for (let i = start, end = Math.min(words.length, start + 128); i < end; i++) {
      redBlue = (redBlue + (words[i] & 0xff00ff)) | 0;
      greenAlpha = (greenAlpha + ((words[i] >> 8) & 0xff00ff)) | 0;
    }
    sums[0] += redBlue & 0xffff;
    sums[1] += greenAlpha & 0xffff;
    sums[2] += redBlue >> 16;
    sums[3] += (greenAlpha >> 16) / 255;
  }
  return sums;
}

export async function sumChunks(level: Level, chunks: readonly Rect[], job?: Job): Promise<ChannelSums> {
  const sums = new Float64Array(4);
  const addChunk = async (allocatePixels: ReturnType<typeof createPixelAllocator>, { x, y, width, height }: Rect) => {
    const pixels = allocatePixels(width, height);
    await level.readInto(pixels, x, y);
    sumChannels(pixels, sums);
  };
  await runOnWorkers([createPixelAllocator()], chunks, addChunk, job);
  return sums;
}

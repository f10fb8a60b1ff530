import pLimit from 'p-limit';
import { createPixels, type Pixels } from '../platform/pixels.ts';
import type { Level } from './level.ts';
import { clipRect, copyPixels, createRect, listGridRects, type Size } from './rect.ts';

const MIN_BAND_ROWS = 64;

const getBandSize = ({ width, block }: Level): Size => ({
  width,
  height: Math.ceil(MIN_BAND_ROWS / block.height) * block.height,
});

/** One more band than `rowCount` needs, because the rows need not start at the top of a band. */
const countBands = (level: Level, rowCount: number) =>
  Math.ceil(Math.min(rowCount, level.height) / getBandSize(level).height) + 1;

export const getRowCacheBytes = (level: Level, rowCount: number) =>
  countBands(level, rowCount) * getBandSize(level).height * level.width * 4;

/**
 * Caches a sliding window of `rowCount` full-width rows, for a top-to-bottom pass that reads each row more than once.
 * It is a ring of buffers that are overwritten, so the pass allocates nothing.
 */
export function createRowCache(level: Level, rowCount: number): Level {
  const bandSize = getBandSize(level);
  const bandCount = countBands(level, rowCount);
  const slots: { pixels: Pixels; top?: number }[] = [];
  const readBands = async (target: Pixels, x: number, y: number) => {
    for (const band of listGridRects(clipRect(createRect(x, y, target), level), bandSize)) {
      const index = (band.y / band.height) % bandCount;
      slots[index] ??= { pixels: createPixels(band.width, band.height) };
      const slot = slots[index];
      if (slot.top !== band.y) {
        slot.top = undefined;
        await level.readInto(slot.pixels, 0, band.y);
        slot.top = band.y;
      }
      // The last band holds stale rows below the image.
      copyPixels({ ...slot.pixels, height: clipRect(band, level).height }, target, -x, band.y - y);
    }
  };
  const runExclusive = pLimit(1);
  return { ...level, readInto: (target, x, y) => runExclusive(readBands, target, x, y) };
}

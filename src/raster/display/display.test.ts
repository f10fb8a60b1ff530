import { describe, expect, test } from 'vitest';
import { getPixelWords } from '../../platform/pixels.ts';
import { sumChannels } from '../channel-sums.ts';
import { listChunks } from '../chunks.ts';
import { readRect } from '../level.ts';
import { buildPyramid } from '../pyramid.ts';
import { clipRect, createRect, forEachRow } from '../rect.ts';
import { readThumbnail } from '../thumbnail.ts';
import { createChunkEncoder } from './chunk-encoder.ts';
import { createDisplayPyramid } from './display-pyramid.ts';
import { planDisplayLayout } from './layout.ts';

/** Two colour ramps, with nodata in the left quarter. `reads` counts the pixels read. */
function createRampRaster(width, height, block) {
  const reads = { pixels: 0 };
  const readInto = async (target, x, y) => {
    const [targetRect, words] = [createRect(x, y, target), getPixelWords(target)];
    reads.pixels += target.width * target.height;
    forEachRow(clipRect(targetRect, level), createRect(0, 0, level), targetRect, (from, to, count) => {
      const green = (Math.floor(from / width) >> 5) << 8;
      for (let i = 0, column = from % width; i < count; i++, column++)
        words[to + i] = column < width / 4 ? 0 : 0xff000000 | green | (column >> 5);
    });
  };
  const level = { width, height, block, readInto };
  return { ...buildPyramid(level), largestBlockBytes: 0, reads };
}

describe.each([
  ['strips', { width: 5001, height: 1 }, 0],
  ['tiles', { width: 256, height: 256 }, 1],
])('a large image in %s', (_, block, firstLevel) => {
  test('reads from its display chunks as from its file, at every level', async () => {
    const raster = createRampRaster(5001, 3403, block);
    const layout = planDisplayLayout(raster);
    expect(layout).toMatchObject({ firstLevel, lastLevel: 2 });
    const [encodeChunk, chunks] = [createChunkEncoder(raster, layout), new Map()];
    for (const index of listChunks(layout, layout.chunkSize).keys())
      chunks.set(index, (await encodeChunk(index)).chunk);

    for (const [i, level] of createDisplayPyramid(raster, layout, chunks).levels.slice(0, 5).entries()) {
      const rect = { x: Math.round(level.width / 4) - 40, y: level.height - 300, width: 900, height: 310 };
      const expected = await readRect(raster.levels[i], rect);
      raster.reads.pixels = 0;
      const { data } = await readRect(level, rect);
      expect(raster.reads.pixels > 0).toBe(i < firstLevel);
      // The last pixel of an odd corner has no mean to be stored against.
      expect(data.filter((value, index) => index % 4 === 3 && value !== expected.data[index])).toHaveLength(
        i === 0 && firstLevel === 0 ? 1 : 0,
      );
      expect(
        data.filter((value, index) => Math.abs(value - expected.data[index]) > 8).length / data.length,
      ).toBeLessThan(0.005);
    }
  });

  test('yields a thumbnail from a small fraction of its pixels', async () => {
    const raster = createRampRaster(40_000, 8000, { ...block, width: block.height === 1 ? 40_000 : 256 });
    const pixels = await readThumbnail(raster);
    expect(sumChannels(pixels)[3] / (pixels.width * pixels.height)).toBeCloseTo(0.75, 1);
    expect(raster.reads.pixels).toBeLessThan(13e6);
  });
});

test('an evicted chunk is read from the file', async () => {
  const raster = createRampRaster(5001, 3403, { width: 5001, height: 1 });
  const evicted = { tiles: { '1/1024/0': [0, 9, 9, 9] }, bytes: new Blob() };
  const rect = { x: 3000, y: 100, width: 2, height: 2 };
  const [level] = createDisplayPyramid(raster, planDisplayLayout(raster), new Map([[0, evicted]])).levels;
  expect(await readRect(level, rect)).toEqual(await readRect(raster.levels[0], rect));
});

import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { getPixelWords } from '../../platform/pixels.ts';
import { generatePixels, getPixel } from '../image.fixture.ts';
import { createMemoryLevel, readRect } from '../level.ts';
import { openRaster } from '../raster.ts';
import { createRect } from '../rect.ts';

const SIZE = { width: 900, height: 700 };
const GROUND = [70, 120, 60];

/** A diagonal corner, and a winding inlet that reaches the edge only through several tiles. */
const isBorder = (x, y) =>
  x + y < 400 || (x >= 600 && x < 640 && y >= 200) || (x >= 440 && x < 640 && y >= 200 && y < 240);
/** Spans four 256-pixel tiles. */
const isRoof = (x, y) => x >= 200 && x < 320 && y >= 450 && y < 560;

const generateScene = (level, hasBorder = isBorder) =>
  generatePixels(SIZE.width, SIZE.height, (x, y) => (hasBorder(x, y) || isRoof(x, y) ? [level, level, level] : GROUND));
const encode = (pixels) => sharp(pixels.data, { raw: { ...pixels, channels: 4 } }).removeAlpha();
const encodeTiles = (pixels) => encode(pixels).tiff({ compression: 'deflate', tile: true }).toBuffer();
const openLevel = async (bytes, options) =>
  (await openRaster({ files: [new File([bytes], 'image')], ...options })).levels[0];
const readLevel = (level) => readRect(level, createRect(0, 0, level));

function countErrors(pixels, isNoData) {
  const errors = { borderKept: 0, groundLost: 0 };
  getPixelWords(pixels).forEach((word, i) => {
    const expected = isNoData(i % SIZE.width, Math.floor(i / SIZE.width));
    if (expected !== (word === 0)) errors[expected ? 'borderKept' : 'groundLost']++;
  });
  return errors;
}

describe.each([0, 255])('a border of level %d', (level) => {
  const scene = generateScene(level);

  test('becomes nodata exactly in a lossless file, and an enclosed roof of that level stays', async () => {
    const pixels = await readLevel(await openLevel(await encodeTiles(scene)));
    expect(countErrors(pixels, isBorder)).toEqual({ borderKept: 0, groundLost: 0 });
  });

  test('becomes nodata in a JPEG, but for ringing along its outline', async () => {
    const pixels = await readLevel(await openLevel(await encode(scene).jpeg({ quality: 75 }).toBuffer()));
    const { borderKept, groundLost } = countErrors(pixels, isBorder);
    // The outline is about 2,000 pixels long.
    expect(borderKept).toBeLessThan(1000);
    expect(groundLost).toBe(0);
  });

  test('is absent where no corner has that level, so a roof on the edge stays', async () => {
    const roofOnEdge = generateScene(level, (x, y) => x < 100 && y > 300 && y < 400);
    const pixels = await readLevel(await openLevel(await encodeTiles(roofOnEdge)));
    expect(getPixelWords(pixels).includes(0)).toBe(false);
  });
});

test('any window equals that region of the whole image, whatever was read before', async () => {
  const tiff = await encodeTiles(generateScene(255));
  const whole = createMemoryLevel(await readLevel(await openLevel(tiff)));
  const side = fc.integer({ min: 1, max: 300 });
  const rect = fc.record({ x: fc.nat(800), y: fc.nat(600), width: side, height: side });
  const property = fc.asyncProperty(fc.array(rect, { maxLength: 3 }), async (rects) => {
    const level = await openLevel(tiff);
    for (const [index, { data }] of (await Promise.all(rects.map((window) => readRect(level, window)))).entries())
      expect(Buffer.from(data).equals(Buffer.from((await readRect(whole, rects[index])).data))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('keepsBorder reads the border as ground', async () => {
  const level = await openLevel(await encodeTiles(generateScene(255)), { keepsBorder: true });
  expect(getPixel(await readLevel(level), 0, 0)).toEqual([255, 255, 255, 255]);
});

test('dark ground along the edge stays, where a black border tapers to a sliver', async () => {
  const isWedge = (x, y) => y < 40 - x / 10;
  const scene = generatePixels(SIZE.width, SIZE.height, (x, y) =>
    isWedge(x, y) ? [0, 0, 0] : x > 500 ? [20, 25, 20] : GROUND,
  );
  const pixels = await readLevel(await openLevel(await encodeTiles(scene)));
  expect(countErrors(pixels, isWedge)).toEqual({ borderKept: 0, groundLost: 0 });
});

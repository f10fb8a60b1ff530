import { expect, test } from 'vitest';
import { composeAffines, createRotation, createScaling, createTranslation, IDENTITY } from '../geo/affine.ts';
import { createBlobSource } from '../platform/files.ts';
import { createLevelCache } from './cache.ts';
import { computeFingerprint } from './fingerprint.ts';
import { createOrthophoto, generatePixels, getPixel } from './image.fixture.ts';
import { createGroundGrid } from './image-info.ts';
import { createMemoryLevel, readRect } from './level.ts';
import { createRowCache } from './row-cache.ts';
import { readWindow } from './window.ts';

const ramp = createOrthophoto(generatePixels(250, 200, (x, y) => [x, y, 0]));

test('readWindow copies pixels on the image’s own grid, with no data outside it', async () => {
  const window = await readWindow(ramp, { width: 8, height: 8, toImage: createTranslation(246, -2) });
  expect([getPixel(window, 3, 2), getPixel(window, 4, 2), getPixel(window, 3, 1)]).toEqual([
    [249, 0, 0, 255],
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
});

test.each([0.4, 1.7, 2, 5])('readWindow preserves positions at a step of %d pixels', async (step) => {
  const window = await readWindow(ramp, { width: 40, height: 30, toImage: createScaling(step) });
  const [red, green] = getPixel(window, 31, 17);
  expect(Math.abs(red - (31.5 * step - 0.5))).toBeLessThanOrEqual(1);
  expect(Math.abs(green - (17.5 * step - 0.5))).toBeLessThanOrEqual(1);
});

test('readWindow rotates', async () => {
  const window = await readWindow(ramp, {
    width: 20,
    height: 20,
    toImage: composeAffines(createRotation(Math.PI / 2), createTranslation(100, 50)),
  });
  expect(getPixel(window, 10, 4)).toEqual([95, 60, 0, 255]);
});

test('readWindow averages fine detail instead of aliasing it', async () => {
  const stripes = createOrthophoto(generatePixels(256, 256, (x) => [x % 2 ? 200 : 0, 0, 0]));
  const { data } = await readWindow(stripes, { width: 32, height: 32, toImage: createScaling(5) });
  expect(new Set(data.filter((_, i) => i % 4 === 0))).toEqual(new Set([100]));
});

test.each([IDENTITY, createScaling(0.7), createScaling(4.3)])(
  'readWindow does not darken pixels beside nodata: %#',
  async (...toImage) => {
    const image = createOrthophoto(generatePixels(256, 256, (x, y) => (x > y + 3 ? [200, 150, 100] : undefined)));
    const { data } = await readWindow(image, { width: 50, height: 50, toImage });
    expect(new Set(new Uint32Array(data.buffer))).toEqual(new Set([0, 0xff6496c8]));
  },
);

test('a grid on an image in degrees is square on the ground', () => {
  const image = createOrthophoto(
    generatePixels(1000, 1000, () => [0, 0, 0]),
    [100, 1e-6, 0, 40, 0, -1e-6],
    4326,
  );
  expect(createGroundGrid(image, 0.1)).toMatchObject({ width: 854, height: 1111 });
});

test('a level cache stays within its budget', async () => {
  const reads = [];
  const readInto = async (_, x) => reads.push(x / 256);
  const level = createLevelCache(2 * 256 * 256 * 4)({
    width: 999,
    height: 256,
    block: { width: 256, height: 256 },
    readInto,
  });
  for (const column of [0, 1, 0, 2, 0, 1]) await readRect(level, { x: column * 256, y: 0, width: 9, height: 9 });
  expect(reads).toEqual([0, 1, 2, 1]);
});

test('the fingerprint that keys stored surveys never changes', async () => {
  const file = new File([Uint8Array.from({ length: 100_000 }, (_, i) => i % 251)], 'any name.tif');
  expect(await computeFingerprint([createBlobSource(file)])).toBe(
    '8aef286f540363070077f57ebae741a198d49a293870881053a28bed9d5bb8ff',
  );
});

test('a row cache reads each row once in a top-to-bottom pass, and returns the pixels of its level', async () => {
  const source = createMemoryLevel(generatePixels(20, 700, (x, y) => [x, y & 255, y >> 8]));
  let rowCount = 0;
  const readInto = (target, x, y) => {
    rowCount += Math.min(target.height, source.height - y);
    return source.readInto(target, x, y);
  };
  const cached = createRowCache({ ...source, readInto }, 200);
  for (let y = 0; y < 700; y += 100) {
    for (const rect of [
      { x: -2, y, width: 30, height: 200 },
      { x: 3, y, width: 5, height: 100 },
    ])
      expect(
        Buffer.from((await readRect(cached, rect)).data).equals(Buffer.from((await readRect(source, rect)).data)),
      ).toBe(true);
  }
  expect(rowCount).toBe(700);
});

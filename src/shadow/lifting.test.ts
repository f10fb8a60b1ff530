import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { createScaling, IDENTITY } from '../geo/affine.ts';
import { createOrthophoto, generatePixels, getPixel } from '../raster/image.fixture.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import { cropGrid, readWindow } from '../raster/window.ts';
import { generateVillage } from '../sample/village.ts';
import { calibrateShadows } from './calibration/calibration.ts';
import { castShadows, SYNTHETIC_SHADOWS, scoreLifting } from './casting.fixture.ts';
import { createShadowLifter } from './lifter.ts';

const village = generateVillage(1408, 640);
const fullGrid = { width: 1408, height: 640, toImage: IDENTITY };

async function createLifter(pixels, settings = () => ({})) {
  const image = createOrthophoto(pixels);
  const calibration = await calibrateShadows(image);
  return createShadowLifter(image, { calibration, ...settings(calibration) });
}

const liftShadows = async (pixels, settings) => (await createLifter(pixels, settings)).read(fullGrid);
const recolourVillage = (getColour) =>
  generatePixels(1408, 640, (x, y) => getColour(x, y, getPixel(village.pixels, x, y).slice(0, 3)));
const computeRmsDifference = (a, b) =>
  Math.sqrt(a.data.reduce((sum, value, i) => sum + (value - b.data[i]) ** 2, 0) / a.data.length);
const countShadowPixels = ({ mask }) => mask.filter(Boolean).length;

const lifted = await liftShadows(village.pixels);

test.each([
  ['the village’s own', { pixels: village.pixels, cover: village.shadows.data }],
  ...Object.entries(SYNTHETIC_SHADOWS).map(([name, shadow]) => [name, castShadows(village.sunlit, 0.1, shadow)]),
])('shadows are detected and lifted, and sunlit ground is unchanged: %s', async (_, cast) => {
  const { found, sunlitMarked, errorLeft, sunlitChange } = scoreLifting(
    village.sunlit,
    cast,
    await liftShadows(cast.pixels),
  );
  expect(found).toBeGreaterThan(0.85);
  expect(sunlitMarked).toBeLessThan(0.02);
  expect(errorLeft).toBeLessThan(0.35);
  expect(sunlitChange).toBeLessThan(3);
});

test.each([
  ['without shadow', village.sunlit],
  ['without data', generatePixels(1408, 640, () => undefined)],
  ['of one colour', generatePixels(1408, 640, () => [0, 0, 0])],
])('an image %s is unchanged', async (_, pixels) => {
  expect(computeRmsDifference((await liftShadows(pixels)).pixels, pixels)).toBe(0);
});

test.each([
  [96, 58, 48],
  [70, 72, 80],
])('a dark roof in sun, and nodata, keep their pixels: %#', async (...roof) => {
  const isRoof = (x, y) => x >= 600 && x < 700 && y >= 10 && y < 70;
  const pixels = recolourVillage((x, y, colour) => (x < y ? undefined : isRoof(x, y) ? roof : colour));
  const { pixels: result, mask } = await liftShadows(pixels);
  expect(getPixel(result, 650, 40)).toEqual([...roof, 255]);
  expect(result.data.filter((value, i) => pixels.data[i | 3] === 0 && value + mask[i >> 2] !== 0)).toHaveLength(0);
});

describe('the lifted image is the same', () => {
  test('in a window at any offset, across shade tiles', async () => {
    const part = await (await createLifter(village.pixels)).read(
      cropGrid(fullGrid, { x: 1201, y: 133, width: 207, height: 301 }),
    );
    const cut = generatePixels(207, 301, (x, y) => getPixel(lifted.pixels, 1201 + x, 133 + y).slice(0, 3));
    expect(part.pixels.data.filter((value, i) => Math.abs(value - cut.data[i]) > 1)).toHaveLength(0);
  });

  test.each([2, 4, 8])('at a zoom of 1 to %d', async (step) => {
    const grid = { width: 1408 / step, height: 640 / step, toImage: createScaling(step) };
    const [shrunk, original] = await Promise.all(
      [lifted.pixels, village.pixels].map((pixels) => readWindow(createOrthophoto(pixels), grid)),
    );
    const { pixels } = await (await createLifter(village.pixels)).read(grid);
    expect(computeRmsDifference(pixels, shrunk)).toBeLessThan(0.4 * computeRmsDifference(original, shrunk));
  });
});

test('strength blends with the original', async () => {
  const { pixels } = await liftShadows(village.pixels, () => ({ strength: 0.5 }));
  const halfway = { data: [...village.pixels.data].map((value, i) => (value + lifted.pixels.data[i]) / 2) };
  expect(computeRmsDifference(pixels, halfway)).toBeLessThan(0.3);
});

test('a lower threshold marks more, and a higher one less', async () => {
  const withThreshold = (by) =>
    liftShadows(village.pixels, ({ rule }) => ({ rule: { ...rule, threshold: rule.threshold + by } }));
  expect(countShadowPixels(await withThreshold(-0.15))).toBeGreaterThan(2 * countShadowPixels(lifted));
  expect(countShadowPixels(await withThreshold(0.15))).toBeLessThan(countShadowPixels(lifted) / 2);
});

test('the speckled shadows of vegetation are discarded, and a wall’s shadow of that size is kept', async () => {
  const shaded = (colour) => colour.map((value, i) => value * [0.36, 0.4, 0.49][i]);
  const isSpot = (x, y) => x % 100 >= 48 && x % 100 < 68 && y >= 20 && y < 40;
  const ground = (x) => (x < 100 ? [112, 132, 80] : [166, 146, 118]);
  const { mask } = await liftShadows(
    recolourVillage((x, y, colour) => (x < 200 && y < 60 ? (isSpot(x, y) ? shaded(ground(x)) : ground(x)) : colour)),
  );
  expect([mask[30 * 1408 + 58], mask[30 * 1408 + 158]]).toEqual([0, 255]);
});

test('the shadows of a JPEG with an untagged black border are calibrated as without it', async () => {
  const { width, height } = village.pixels;
  const bordered = generatePixels(width, height, (x, y) =>
    x + y < 500 ? [0, 0, 0] : getPixel(village.pixels, x, y).slice(0, 3),
  );
  const jpeg = await sharp(bordered.data, { raw: { width, height, channels: 4 } })
    .jpeg({ quality: 85 })
    .toBuffer();
  const image = await openOrthophoto({ files: [new File([jpeg], 'a.jpg')], given: { pixelSize: 0.1 } });
  const [actual, expected] = await Promise.all([image, createOrthophoto(village.pixels)].map(calibrateShadows));
  expect(actual.depth[0]).toBeCloseTo(expected.depth[0], 1);
  expect(actual.shadowFraction).toBeCloseTo(expected.shadowFraction, 1);
});

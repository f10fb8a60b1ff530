import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { createRectangle } from '../src/geometry/polygon.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { scoreLifting } from '../src/shadow/casting.fixture.ts';
import { computeMismatchFraction } from './support/app.ts';
import { unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const village = generateVillage(2304, 512);

test('the switch, strength, swipe, mask and threshold all show at once', async ({ app, page, save }) => {
  await app.open(await save('village.tif', generateVillage(768, 384).pixels));
  const original = await app.getMapPixels();
  await app.button('Shadow settings').click();
  const lifted = await app.getMapPixels(original);

  await page.getByRole('slider', { name: 'Strength' }).press('Home');
  expect(computeMismatchFraction(await app.getMapPixels(lifted), original, 0)).toBe(0);
  await page.getByRole('slider', { name: 'Strength' }).press('End');

  await page.getByLabel('Swipe against').check();
  const { width } = await page.getByTestId('map').boundingBox();
  const halves = original.map((value, i) => (Math.floor(i / 3) % width < width / 2 ? value : lifted[i]));
  expect(computeMismatchFraction(await app.getMapPixels(lifted), halves, 1)).toBe(0);
  await page.getByLabel('Swipe against').uncheck();

  await page.getByLabel('Show the shadow mask').check();
  const masked = await app.getMapPixels(lifted);
  await app.button('Advanced').click();
  await page.getByRole('slider', { name: 'Threshold' }).press('End');
  expect(computeMismatchFraction(await app.getMapPixels(masked), original, 1)).toBeLessThan(
    computeMismatchFraction(masked, original, 1) / 10,
  );
  await app.button('Reset').click();
  await expect.poll(async () => computeMismatchFraction(await app.getMapPixels(), masked, 0)).toBe(0);

  await page.keyboard.press('S');
  expect(computeMismatchFraction(await app.getMapPixels(masked), original, 0)).toBe(0);
});

test('deshadow and the app write the same GeoTIFFs, where the image lies', async ({
  app,
  page,
  save,
  rooftrace,
  outputDirectory,
}) => {
  await page.goto('?device=cpu');
  await app.open(await save('village.tif', village.pixels));
  expect(await rooftrace('deshadow', 'village.tif', '-o', 'lifted.tif', '--mask', 'mask.tif')).toMatchObject({
    code: 0,
  });
  const read = async (file) => sharp(file).ensureAlpha().raw().toBuffer();
  const [data, mask] = await Promise.all(
    ['lifted.tif', 'mask.tif'].map((name) => read(readFileSync(join(outputDirectory, name)))),
  );
  const cast = { pixels: village.pixels, cover: village.shadows.data };
  const { found, errorLeft } = scoreLifting(village.sunlit, cast, {
    pixels: { data },
    mask: mask.filter((_, i) => i % 4 === 0),
  });
  expect([found > 0.85, errorLeft < 0.35]).toEqual([true, true]);
  expect(new Set(mask)).toEqual(new Set([0, 255]));
  for (const name of ['lifted.tif', 'mask.tif']) {
    expect(JSON.parse((await rooftrace('info', name, '--json')).stdout)).toMatchObject({
      geoTransform: PIXEL_TO_CRS,
      crs: 'EPSG:32647',
    });
  }
  expect(computeMismatchFraction(await read(await app.download('Lifted image')), data, 1)).toBe(0);
  expect(computeMismatchFraction(await read(await app.download('Shadow mask')), mask, 0)).toBeLessThan(1e-5);
});

test('VOC tiles are original or lifted, and the manifest says which', async ({ app, save }) => {
  await app.open(await save('village.tif', generateVillage(512, 512).pixels));
  await app.draw(createRectangle(491220, 3152370, 8, 6));
  const exported = async (...options) => {
    const files = await unzipVoc(await app.downloadVoc('Trust unreviewed', ...options));
    const green = await sharp(files['JPEGImages/village_000000_000000.jpg']).extractChannel(1).raw().toBuffer();
    return { dark: green.filter((value) => value < 65).length, ...JSON.parse(files['manifest.json']).shadows };
  };
  const original = await exported();
  const lifted = await exported('Lift the shadows in the tiles');
  expect([original.lifted, lifted.lifted, lifted.dark < original.dark / 3]).toEqual([false, true, true]);
});

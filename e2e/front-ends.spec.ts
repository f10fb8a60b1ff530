import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import sharp from 'sharp';
import { createPixels, getPixelWords } from '../src/platform/pixels.ts';
import { createGeoJson, openWithBuildings } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const MODEL = resolve('src/network/external/fixtures/roof-colours.onnx');

/** Blue, red and green roofs that share walls, on grey ground. Their order from the north is not the model's. */
function drawTouchingRoofs() {
  const pixels = createPixels(640, 480);
  const words = getPixelWords(pixels).fill(0xff808080);
  for (const [x, y, width, height, colour] of [
    [100, 80, 160, 120, 0xffc04040],
    [260, 120, 140, 140, 0xff4040c0],
    [140, 200, 120, 100, 0xff40c040],
  ]) {
    for (let row = y; row < y + height; row++) words.fill(colour, row * 640 + x, row * 640 + x + width);
  }
  return pixels;
}

const sortByClass = (features) => features.toSorted((a, b) => a.properties.class.localeCompare(b.properties.class));

test('the app and the command line detect and export touching roofs of three classes alike', async ({
  app,
  page,
  rooftrace,
  save,
  outputDirectory,
}) => {
  const image = await save('roofs.tif', drawTouchingRoofs());
  const runCommand = async (output, ...args) => {
    expect(await rooftrace(...args, '-o', output)).toMatchObject({ code: 0 });
    return readFileSync(join(outputDirectory, output));
  };
  await page.goto('?device=cpu');
  await app.open(image);
  await app.choose(MODEL);
  await expect(page.getByText('now uses “roof-colours”')).toBeVisible();
  await app.detect();

  const segment = ['segment', image, '--model', MODEL];
  const expected = sortByClass(JSON.parse(await runCommand('out.geojson', ...segment)).features);
  expect(expected.map(({ properties }) => [properties.class, Math.round(properties.area_m2 / 10)])).toEqual([
    ['blue roof', 19],
    ['green roof', 12],
    ['red roof', 20],
  ]);
  expect(sortByClass(await app.getFeatures())).toEqual(expected);
  // The two platforms' Deflate encoders give different bytes for the same pixels.
  const masks = [await app.download('Building mask'), await runCommand('out.tif', ...segment)];
  const [appPixels, commandPixels] = await Promise.all(masks.map((tiff) => sharp(tiff).raw().toBuffer()));
  expect(appPixels.equals(commandPixels)).toBe(true);

  const project = await save('roofs.rooftrace', JSON.stringify(await app.getProject()));
  expect(String(await app.download('CSV'))).toBe(String(await runCommand('out.csv', 'convert', project)));
});

test('the app and the command line both refuse parcels that are far from the buildings', async ({
  app,
  page,
  rooftrace,
  save,
}) => {
  await openWithBuildings({ app, save }, [10, 10, 10, 8]);
  const parcels = await save('parcels.geojson', createGeoJson([90, 40, 20, 20]));
  await app.choose(parcels);
  await page.getByText('Reference layer', { exact: true }).click();
  await app.button('Import').click();
  await app.button('Layers').click();
  await app.button('Check as parcels').click();
  await app.button('Check the parcels').click();
  await expect(app.alert).toContainText('has no parcel near the buildings');
  expect(await rooftrace('compare', 'start.geojson', '--parcels', parcels, '-o', 'out.csv')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has no parcel near the buildings'),
  });
});

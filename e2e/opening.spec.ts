import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { composeAffines, createTranslation, transformPoint } from '../src/geo/affine.ts';
import { createRectangle } from '../src/geometry/polygon.ts';
import { startRangeServer } from '../src/platform/server.fixture.ts';
import { createMemoryLevel, readRect } from '../src/raster/level.ts';
import { encodeGeoTiff } from '../src/raster/tiff/writing/plain.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { computeMismatchFraction } from './support/app.ts';
import { computeBestIous } from './support/results.ts';
import { expect, test } from './support/test.ts';

const { pixels } = generateVillage(640, 384);
const encoder = () => sharp(pixels.data, { raw: { ...pixels, channels: 4 } });
const WORLD = '0.1\n0\n0\n-0.1\n491200.05\n3152399.95\n';
const PRJ = '+proj=utm +zone=47 +datum=WGS84';

test('every codec shows the same picture in the browser', async ({ app, page }) => {
  const fixture = (name) => join('src/raster/tiff/fixtures', name);
  const show = async (...names) => {
    await page.reload();
    await app.open(names.map(fixture));
    return app.getMapPixels();
  };
  const expected = await show('lzw-rows-alpha.tif');
  const external = ['', '.msk', '.ovr', '.msk.ovr'].map((ending) => `external-overviews-and-mask.tif${ending}`);
  const singles = [
    'deflate-tiles-nodata',
    'zstd-bigtiff-planar',
    'lerc',
    'webp-alpha',
    'lossy-jpeg-rgb-strips',
    'lossy-ycbcr-mask-overviews',
  ];
  for (const names of [external, ...singles.map((name) => [`${name}.tif`])]) {
    expect(computeMismatchFraction(await show(...names), expected, 9), names[0]).toBe(0);
  }
});

test('a JPEG with sidecars and a folder of parts show where the GeoTIFF does', async ({
  app,
  page,
  save,
  outputDirectory,
}) => {
  await app.open(await save('village.tif', pixels));
  const expected = await app.getMapPixels();

  const turnedByExif = await encoder()
    .jpeg({ quality: 98, chromaSubsampling: '4:4:4' })
    .withMetadata({ orientation: 3 })
    .toBuffer();
  await app.open([await save('村.jpg', turnedByExif), await save('村.jgw', WORLD), await save('村.prj', PRJ)]);
  await expect(page.getByText('村.jpg')).toBeVisible();
  expect(computeMismatchFraction(await app.getMapPixels(), expected, 9)).toBe(0);

  mkdirSync(join(outputDirectory, 'parts/tiles'), { recursive: true });
  await save('parts/tiles/0.tif', 'not a part');
  for (const x of [0, 320]) {
    const part = await readRect(createMemoryLevel(pixels), { x, y: 0, width: 320, height: 384 });
    const file = new Blob(encodeGeoTiff(part, composeAffines(createTranslation(x, 0), PIXEL_TO_CRS), 32647));
    writeFileSync(join(outputDirectory, `parts/${x}.tif`), Buffer.from(await file.arrayBuffer()));
  }
  await page.getByLabel('Open a folder of parts').setInputFiles(join(outputDirectory, 'parts'));
  await expect(page.getByText('parts', { exact: true })).toBeVisible();
  expect(computeMismatchFraction(await app.getMapPixels(), expected, 0)).toBe(0);

  await app.button('Image details and quality').click();
  await expect(page.getByRole('dialog')).toContainText(
    /640 × 384 pixels, from 2 parts.*10 cm.*EPSG:32647.*0\.25 ha.*likely to work/,
  );
});

test('an image without a position asks for one, and its buildings follow it when it gets one', async ({
  app,
  page,
  save,
}) => {
  const path = await save('village.png', await encoder().png().toBuffer());
  await app.choose(path);
  await page.getByLabel('Pixel size in metres').fill('0.1');
  await page.getByLabel('Coordinate system').fill('EPSG:1');
  await page.getByLabel('Easting').fill('1');
  await page.getByLabel('Northing').fill('1');
  await app.button('Open the image').click();
  await expect(app.alert).toContainText('“EPSG:1” is not a supported coordinate system');
  await page.getByLabel('Coordinate system').clear();
  await app.button('Open the image').click();

  await expect(page.getByText('Local grid')).toBeVisible();
  await app.draw(createRectangle(20, 18.4, 8, 6));
  const { crs, features } = JSON.parse(await app.download('GeoJSON'));
  expect([crs.properties.name, features[0].properties.area_m2]).toEqual([
    expect.stringMatching('LOCAL_CS'),
    expect.closeTo(48, -0.5),
  ]);

  await page.reload();
  await app.choose(path);
  await expect(page.getByLabel('Pixel size in metres')).toHaveValue('0.1');
  await app.button('Open the image').click();
  await expect(app.count).toHaveText('1');
  for (const sitting of ['first', 'second']) {
    await app.open([path, await save('village.pgw', WORLD), await save('village.prj', PRJ)]);
    // The earlier map stays until the image has reopened, which closes any dialog.
    await expect(page.getByText('User-defined CRS')).toBeVisible();
    const shed = [createRectangle(...transformPoint(PIXEL_TO_CRS, [200, 200]), 8, 6)];
    expect(computeBestIous([shed], await app.getFeatures())[0], sitting).toBeGreaterThan(0.95);
    await page.reload();
  }
});

test('an address opens in the app and on the command line, without fetching all of it', async ({
  app,
  page,
  save,
  rooftrace,
  allowedOrigins,
}) => {
  const server = await startRangeServer(readFileSync(await save('village.tif', generateVillage().pixels)));
  allowedOrigins.push(server.origin);
  expect(JSON.parse((await rooftrace('info', `${server.origin}/village.tif`, '--json')).stdout).width).toBe(2048);
  expect(server.sent).toBeLessThan(1e6);

  await app.button('a web address').click();
  await page.getByLabel('Address of').fill(`${server.origin}/village.tif`);
  await page.keyboard.press('Enter');
  await expect(page.getByText('2,048 × 1,280 pixels')).toBeVisible();
  await app.getMapPixels();
  server.close();
});

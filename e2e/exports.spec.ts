import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { generateVillage } from '../src/sample/village.ts';
import { computeMismatchFraction } from './support/app.ts';
import { createGeoJson, expectCorners, openWithBuildings, pixels, readShapes } from './support/editor.ts';
import { unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const HOUSE = [30, 20, 10, 8, { owner: '张三' }];

test('each GIS format leaves the app and comes back', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, HOUSE);
  await app.button('Deliver').click();
  await page.getByLabel('Grid', { exact: true }).fill('4542');
  await page.getByRole('checkbox', { name: 'Shapefile' }).check();
  await page.getByLabel('Text in Shapefiles').selectOption('gbk');
  await app.button('Close').click();
  const files = {
    'a.gpkg': await app.download('GeoPackage'),
    'a.kml': await app.download('KML'),
    'a.zip': await app.download('Shapefile'),
  };
  const loose = Object.entries(await unzipVoc(files['a.zip']));
  expect(String(loose.find(([name]) => name.endsWith('.prj'))[1])).toContain('CGCS2000');
  expect(String(await app.download('CSV'))).toContain('corners (EPSG:4542)');
  expect(new TextDecoder('gbk').decode(await app.download('DXF'))).toMatch(/ANSI_936.*\n1 张三\n/s);
  expect(String(await app.download('Excel'))).toMatch(/^PK/);
  expect(String(await app.download('Village summary'))).toMatch(
    /data:image\/jpeg.*All buildings<\/th><td>1<\/td><td>80</s,
  );
  const mask = await sharp(await app.download('Building mask'))
    .extractChannel(0)
    .raw()
    .toBuffer();
  expect(mask.filter(Boolean)).toHaveLength(8000);

  for (const parts of [...Object.entries(files).map((file) => [file]), loose]) {
    await app.button('Undo').click();
    await expect(app.count).toHaveText('0');
    await app.choose(await Promise.all(parts.map((part) => save(...part))));
    await app.button('Import').click();
    const [house] = await readShapes(app);
    expectCorners(house, '30 20, 40 20, 40 28, 30 28', 0.001);
    expect(house.attributes).toEqual({ owner: '张三' });
  }
});

test('findings against parcels and an earlier survey are listed, flown to and exported', async ({
  app,
  page,
  save,
}) => {
  await openWithBuildings({ app, save }, HOUSE, [80, 20, 10, 8]);
  const check = async (name, layer, how) => {
    await app.choose(await save(name, layer));
    await page.getByText('Reference layer', { exact: true }).click();
    await app.button('Import').click();
    await app.button('Layers').click();
    await app.button(how).last().click();
  };
  const findings = page.locator('[aria-rowindex] td:first-child');
  await check('parcels.geojson', createGeoJson([25, 15, 20, 20, { id: 'A7', 批准面积: 60 }]), 'Check as parcels');
  await expect(page.getByRole('table', { name: 'First parcels' }).getByRole('cell')).toHaveText(['A7', '60 m²']);
  await app.button('Check the parcels').click();
  await expect(findings).toHaveText(['Suspected: on no parcel', 'Suspected: over the permitted area']);
  await findings.first().click();
  const { x, width } = await page.getByTestId('map').boundingBox();
  await expect.poll(async () => (await app.toScreenPoints([[491285, 3152360]]))[0][0]).toBeCloseTo(x + width / 2, -1);

  await check('2020.geojson', createGeoJson([30, 20, 6, 8], [60, 40, 5, 5]), 'Find changes');
  await expect(findings).toHaveText(['Suspected: extended', 'Suspected: new', 'Suspected: demolished']);
  await app.button('Export the findings').click();
  const { features } = JSON.parse(await app.downloadBy(() => page.getByRole('menuitem', { name: 'GeoJSON' }).click()));
  expect(features.map(({ properties }) => properties.change)).toEqual(['extended', 'new', 'demolished']);

  await page.getByRole('button', { name: /^Remove.*2020/ }).click();
  await expect(findings).toHaveCount(0);
});

test('an earlier image shows left of its swipe', async ({ app, page, save }) => {
  await openWithBuildings({ app, save });
  const now = await app.getMapPixels();
  await app.button('Layers').click();
  await app.pick(
    () => app.button('Swipe against an earlier image…').click(),
    await save('2020.tif', generateVillage(1280, 640, 2).pixels),
  );
  await expect(page.getByRole('slider', { name: 'Swipe position' })).toBeVisible();
  const swiped = await app.getMapPixels(now);
  const { width } = await page.getByTestId('map').boundingBox();
  const half = (picture, isLeft) => picture.filter((_, i) => Math.floor(i / 3) % width < width / 2 === isLeft);
  expect(
    [true, false].map((isLeft) => computeMismatchFraction(half(swiped, isLeft), half(now, isLeft), 0) > 0.3),
  ).toEqual([true, false]);
});

test('two surveys go into one dataset, which opens for correction and exports the same tiles', async ({
  app,
  page,
  save,
}) => {
  await app.open(await save('other.tif', generateVillage(512, 512, 2).pixels));
  await app.draw([
    [491220, 3152370],
    [491230, 3152370],
    [491230, 3152380],
  ]);
  await openWithBuildings({ app, save }, HOUSE);
  await app.chooseFromExportMenu('Training data');
  await page.getByLabel('Trust unreviewed').check();
  await page.getByLabel('Stride').fill('512');
  await app.pick(
    () => app.button('Add another surveyed image…').click(),
    await save('other.tif', generateVillage(512, 512, 2).pixels),
  );
  await expect(page.getByTestId('voc-counts')).toContainText('2 training');
  await expect(page.getByRole('img', { name: 'A sample tile' })).toHaveCount(2);
  const zip = await app.downloadBy(() => app.button('Export the zip').click());

  await app.choose(await save('both.zip', zip));
  await expect(page.getByTestId('tile-count')).toHaveText('2 of 2 tiles, 0 checked');
});

test('another tool’s picture and mask open for correction, alone or as a VOC folder', async ({
  app,
  page,
  save,
  outputDirectory,
}) => {
  const raw = { width: pixels.width, height: pixels.height };
  const roofs = Uint8Array.from({ length: raw.width * raw.height }, (_, i) =>
    i % 640 < 100 && i < 80 * raw.width ? 255 : 0,
  );
  for (const name of ['JPEGImages', 'SegmentationClass'])
    mkdirSync(join(outputDirectory, 'set-10cm', name), { recursive: true });
  const picture = await save(
    'set-10cm/JPEGImages/a.jpg',
    await sharp(pixels.data, { raw: { ...raw, channels: 4 } })
      .jpeg()
      .toBuffer(),
  );
  const mask = await save(
    'set-10cm/SegmentationClass/a.png',
    await sharp(roofs, { raw: { ...raw, channels: 1 } })
      .png()
      .toBuffer(),
  );

  await app.choose([picture, await save('a_mask.png', readFileSync(mask))]);
  await page.getByLabel('Pixel size in metres').fill('0.1');
  await app.button('Open the image').click();
  await app.button('Import').click();
  await expect(app.count).toHaveText('2');
  await page.keyboard.press('ControlOrMeta+Z');
  await page.reload();
  await page.getByLabel('Open a folder of parts').setInputFiles(join(outputDirectory, 'set-10cm'));
  await expect(page.getByTestId('tile-id')).toHaveText('a');
  await expect(app.count).toHaveText('2');
});

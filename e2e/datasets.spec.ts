import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { createRectangle } from '../src/geometry/polygon.ts';
import { generateVillage } from '../src/sample/village.ts';
import { unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const village = generateVillage(1536, 512);
const TILE_IDS = ['000000', '000512', '001024'].map((x) => `village_000000_${x}`);

async function saveVillage(save, buildings = village.buildings) {
  const features = buildings.map(([ring]) => ({
    type: 'Feature',
    properties: {},
    geometry: { type: 'Polygon', coordinates: [[...ring, ring[0]]] },
  }));
  const crs = { type: 'name', properties: { name: 'EPSG:32647' } };
  const labels = await save('labels.geojson', JSON.stringify({ type: 'FeatureCollection', crs, features }));
  return { image: await save('village.tif', village.pixels), labels };
}

const EXPORT_ARGS = ['village.tif', '--labels', 'labels.geojson', '--stride', '512'];

async function exportDataset(app, page, menuItem) {
  await app.button('Export the dataset').click();
  return unzipVoc(await app.downloadBy(() => page.getByRole('menuitem', { name: menuItem }).click()));
}

test('a dataset is corrected tile by tile, survives a reload, and comes back otherwise unchanged', async ({
  app,
  page,
  save,
  rooftrace,
  outputDirectory,
}) => {
  await saveVillage(save);
  await rooftrace('export-voc', ...EXPORT_ARGS, '-o', 'set.zip');
  const original = await unzipVoc(readFileSync(join(outputDirectory, 'set.zip')));
  const tileId = page.getByTestId('tile-id');
  await app.open(join(outputDirectory, 'set.zip'));
  await expect(page.locator('.tile-card canvas[data-drawn]')).toHaveCount(3);
  await page.keyboard.press('Shift+D');
  await expect(tileId).toHaveText(TILE_IDS[1]);
  await app.button('Void brush').click();
  await app.drag([20, 25], [30, 25]);
  await app.draw(createRectangle(22, 22, 6, 6));

  await expect(page.getByRole('img', { name: 'Edited' })).toHaveCount(1);
  await page.getByLabel('Mark', { exact: true }).selectOption('Unchecked');
  await expect(page.getByTestId('tile-count')).toHaveText('2 of 3 tiles, 1 checked');
  await page.reload();
  await app.open(join(outputDirectory, 'set.zip'));
  await expect(tileId).toHaveText(TILE_IDS[1]);
  await page.getByLabel('With class').selectOption('Void');
  await expect(page.getByTestId('tile-count')).toHaveText('1 of 3 tiles, 1 checked');

  const listChanged = (files) =>
    Object.keys({ ...original, ...files }).filter((path) => !files[path]?.equals(original[path]));
  const corrected = await exportDataset(app, page, 'Its own files');
  const maskPath = `SegmentationClass/${TILE_IDS[1]}.png`;
  expect(listChanged(corrected).sort()).toEqual([
    `Annotations/${TILE_IDS[1]}.xml`,
    maskPath,
    `SegmentationObject/${TILE_IDS[1]}.png`,
  ]);
  const [before, after] = [original, corrected].map((files) => decode(files[maskPath]).data);
  expect([after[262 * 512 + 250], after[262 * 512 + 210]]).toEqual([1, before[262 * 512 + 210] || 255]);
  expect(after.subarray(0, 220 * 512)).toEqual(before.subarray(0, 220 * 512));

  await app.button('Revert the tile').click();
  expect(listChanged(await exportDataset(app, page, 'Its own files'))).toEqual([]);
  await rooftrace('export-coco', 'set.zip', '-o', 'coco.zip');
  expect(await exportDataset(app, page, 'COCO')).toEqual(
    await unzipVoc(readFileSync(join(outputDirectory, 'coco.zip'))),
  );
});

test('label errors sort the tiles, and one key takes the model’s outline', async ({
  app,
  page,
  save,
  rooftrace,
  outputDirectory,
}) => {
  const isInside = ([ring]) => ring.every(([x, y]) => x > 491305 && x < 491350 && y > 3152352 && y < 3152397);
  const unlabelled = village.buildings.find(isInside);
  await saveVillage(
    save,
    village.buildings.filter((building) => building !== unlabelled),
  );
  await rooftrace('export-yolo', ...EXPORT_ARGS, '--empty-share', '1', '-o', 'set');
  const [worst] = JSON.parse((await rooftrace('find-label-errors', 'set', '--model', 'fast', '--json')).stdout);
  expect([worst.tileId, worst.errors[0].kind]).toEqual([TILE_IDS[2], 'missing']);

  await page.getByLabel('Open a folder of parts').setInputFiles(join(outputDirectory, 'set'));
  await app.button('Find label errors').click();
  const firstCard = page.locator('.tile-card').first();
  await expect(firstCard).toHaveText(`${TILE_IDS[2]}Likely missing`, { timeout: 60_000 });
  await firstCard.click();
  await expect(page.getByText(/^Likely missing: error 1/)).toBeVisible();
  const count = Number(await app.count.innerText());
  await page.keyboard.press('Shift+A');
  await expect(app.count).toHaveText(String(count + 1));

  // YOLO cannot hold void, so the stroke is refused.
  await app.button('Void brush').click();
  await app.drag([20, 25], [30, 25]);
  await expect(app.alert).toContainText('cannot hold void');
  await expect(app.count).toHaveText(String(count + 1));
});

test('a manifest restores its options, and the dialog’s counts are the export’s', async ({
  app,
  page,
  save,
  rooftrace,
  outputDirectory,
}) => {
  const { image, labels } = await saveVillage(save);
  const first = await rooftrace(
    'export-coco',
    ...EXPORT_ARGS,
    '--size',
    '256',
    '--stride',
    '200',
    '--augment',
    '-o',
    'first',
  );
  const [counts] = first.stdout.match(/\d+ training and \d+ validation/);
  expect(
    (await rooftrace('export-yolo', 'village.tif', '--labels', labels, '--like', 'first', '-o', 'again')).stdout,
  ).toContain(counts);
  expect(await rooftrace('export-voc', 'first', '--size', '128', '-o', 'refused')).toMatchObject({ code: 1 });

  await app.open([image, labels]);
  await app.button('Import').click();
  await app.chooseFromExportMenu('Training data');
  await page.getByLabel('Trust unreviewed').check();
  await page.getByText('YOLO-seg').click();
  await app.pick(
    () => app.button('Use an earlier export’s options…').click(),
    join(outputDirectory, 'first/manifest.json'),
  );
  await expect(page.getByLabel('Stride')).toHaveValue('200');
  await expect(page.getByTestId('voc-counts')).toContainText(counts);
  const files = await unzipVoc(await app.downloadBy(() => app.button('Export the zip').click()));
  const countLabels = (split) => Object.keys(files).filter((path) => path.startsWith(`labels/${split}/`)).length;
  expect(`${countLabels('train')} training and ${countLabels('val')} validation`).toBe(counts);
});

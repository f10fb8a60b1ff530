import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { containsPoint, createRectangle, getInteriorPoint, toClosedRings } from '../src/geometry/polygon.ts';
import { splitLabels } from '../src/learning/hold-out.ts';
import { openOrthophoto } from '../src/raster/orthophoto.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { expect, test } from './support/test.ts';

const { pixels, buildings } = generateVillage(1600, 1280);
const createMultiPolygon = (polygons) =>
  JSON.stringify({
    type: 'MultiPolygon',
    crs: { properties: { name: 'EPSG:32647' } },
    coordinates: polygons.map(toClosedRings),
  });

/** Moves each wall of a rectangle 1.5 m outwards. */
function enlarge([ring]) {
  const getOffset = (from, to) =>
    from.map((value, i) => (1.5 * (value - to[i])) / Math.hypot(from[0] - to[0], from[1] - to[1]));
  return [
    ring.map((corner, i) =>
      corner.map(
        (value, axis) => value + getOffset(corner, ring.at(i - 1))[axis] + getOffset(corner, ring[(i + 1) % 4])[axis],
      ),
    ),
  ];
}

/** The shipped models outline roofs, so these larger labels have to be learnt. */
const labels = createMultiPolygon(buildings.map(enlarge));

test('the app measures its model, learns from reviewed ground, and offers Go back after a reload', async ({
  app,
  page,
  save,
  rooftrace,
}) => {
  test.slow();
  const image = await save('village.tif', pixels);
  await app.open(image);
  await app.button('Review').click();
  await app.button('Learn from my corrections').click();
  await expect(app.alert).toContainText('No ground is reviewed yet');

  await app.choose(await save('labels.geojson', labels));
  await app.button('Import').click();
  await app.button('Review').click();
  await app.button('Accept all, and mark all ground reviewed').click();
  await app.button('Choose the model').click();
  await page.getByRole('menuitem', { name: 'Measure it' }).click();
  const card = page.getByRole('region', { name: 'Learning' });
  const readIous = async () =>
    (await card.getByRole('row', { name: 'Building IoU' }).innerText()).match(/\d\.\d+/g).map(Number);
  await expect(card).toContainText(`${buildings.length} buildings`);
  expect((await readIous())[0]).toBeLessThan(0.7);

  await app.button('Review').click();
  await app.button('Learn from my corrections').click();
  await expect(card.getByRole('img', { name: 'The training loss' })).toBeVisible({ timeout: 100_000 });
  await expect(card).toContainText('It is better', { timeout: 400_000 });
  const [before, after] = await readIous();
  expect(after - before).toBeGreaterThan(0.1);

  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Save as a file').click()]);
  await download.saveAs(await save('tuned.safetensors', ''));
  const { stdout } = await rooftrace(
    'evaluate',
    image,
    '--labels',
    'labels.geojson',
    '--model',
    'tuned.safetensors',
    '--json',
  );
  expect(JSON.parse(stdout).scores[0].pixels.iou).toBeGreaterThan(before + 0.1);

  await page.goto('');
  await app.open(image);
  const expectSelectedModel = async (name) => {
    await app.button('Choose the model').click();
    await expect(page.getByRole('menuitemradio', { checked: true })).toContainText(name);
    await page.keyboard.press('Escape');
  };
  await expectSelectedModel('village');
  await app.button('Go back').click();
  await expectSelectedModel(/fast/i);
});

test.describe('adapt', () => {
  const flags = ['--labels', 'labels.geojson', '--model', 'fast', '--device', 'wasm', '-o', 'm.safetensors'];
  const runAdapt = (rooftrace, ...args) => rooftrace('adapt', 'village.tif', ...flags, ...args);
  const parseIous = (text) => text.match(/\d\.\d{3}/g).map(Number);

  test.beforeEach(({ save }) => Promise.all([save('village.tif', pixels), save('labels.geojson', labels)]));

  test('refuses too small an area', async ({ rooftrace, save }) => {
    await save(
      'corner.geojson',
      createMultiPolygon([[createRectangle(PIXEL_TO_CRS[0], PIXEL_TO_CRS[3] - 40, 40, 40)]]),
    );
    expect(await runAdapt(rooftrace, '--area', 'corner.geojson')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('too little to learn'),
    });
  });

  test('refuses the model’s own uncorrected outlines before training', async ({ rooftrace }) => {
    await rooftrace('segment', 'village.tif', '--model', 'fast', '-o', 'labels.geojson');
    expect(await runAdapt(rooftrace, '--trust-all', '--steps', '100000')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Nothing has been corrected'),
    });
  });

  test('writes a model that is better on the hold-out area', async ({ rooftrace, outputDirectory }) => {
    const { stdout, stderr } = await runAdapt(rooftrace, '--steps', '20');
    expect(existsSync(join(outputDirectory, 'm.safetensors')), stderr).toBe(true);
    const [before, after] = parseIous(stdout);
    expect(after).toBeGreaterThan(before);
  });

  test('writes no model that is worse on the hold-out area', async ({ rooftrace, save, outputDirectory }) => {
    // Only the training area has the enlarged labels, so whatever is learnt there is wrong in the hold-out area.
    const image = await openOrthophoto({ files: [join(outputDirectory, 'village.tif')] });
    const { holdOut } = splitLabels(image, { features: buildings.map((polygon) => ({ polygon, attributes: {} })) });
    const isHeldOut = (polygon) => holdOut.trusted.some((block) => containsPoint(block, getInteriorPoint(polygon)));
    await save(
      'labels.geojson',
      createMultiPolygon(buildings.map((polygon) => (isHeldOut(polygon) ? polygon : enlarge(polygon)))),
    );
    const { code, stderr } = await runAdapt(rooftrace, '--steps', '30');
    const [before, after] = parseIous(stderr);
    expect(after).toBeLessThan(before);
    expect([code, existsSync(join(outputDirectory, 'm.safetensors'))]).toEqual([1, false]);
  });
});

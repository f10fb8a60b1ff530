import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformPoint } from '../src/geo/affine.ts';
import { createRectangle } from '../src/geometry/polygon.ts';
import { createBlobSource } from '../src/platform/files.ts';
import { computeFingerprint } from '../src/raster/fingerprint.ts';
import { createVillageFile, generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { createAppDriver } from './support/app.ts';
import { computeBestIous, getFeaturePolygon } from './support/results.ts';
import { expect, test } from './support/test.ts';

const { pixels } = generateVillage(640, 384);
const boxAt = (x, y) => createRectangle(...transformPoint(PIXEL_TO_CRS, [x, y]), 8, 6);

test('a file that is not an image is refused by name, and the open work stays', async ({ app, save }) => {
  const path = await save('village.tif', pixels);
  await app.drop('village.tif', readFileSync(path));
  await app.draw(boxAt(200, 200));
  const before = await app.getFeatures();

  await app.drop('<b>notes.tif', 'Roofs to check on Monday');
  await expect(app.alert).toContainText('“<b>notes.tif” is not an image');
  await app.choose(await save('half.tif', readFileSync(path).subarray(0, 400_000)));
  await expect(app.alert).toContainText('“half.tif” is truncated');

  expect(await app.getFeatures()).toEqual(before);
  await app.button('Undo').click();
  await expect(app.count).toHaveText('0');
});

test('a survey comes back with its image, in one tab at a time', async ({ app, page, context, save }) => {
  const path = await save('village.tif', pixels);
  await app.open(path);
  await app.draw(boxAt(200, 200));
  await expect(app.count).toHaveText('1');
  await page.reload();
  await app.open(await save('renamed.tif', pixels));
  await app.draw(boxAt(400, 200));
  await app.open(await save('another.tif', generateVillage(640, 384, 2).pixels));
  await expect(app.count).toHaveText('0');
  await app.open(path);
  await expect(app.count).toHaveText('2');

  const tab = await context.newPage();
  await tab.goto('.');
  await createAppDriver(tab).choose(path);
  await expect(createAppDriver(tab).alert).toContainText('“village.tif” is open in another tab');
});

test('a survey stored in version 1 opens whole', async ({ app, page, save }) => {
  const buildings = [
    { id: 2, polygon: [boxAt(100, 200)], status: 'accepted', confidence: null },
    { id: 3, polygon: [boxAt(200, 200)], status: 'suggested', confidence: 0.75 },
    { id: 5, polygon: [boxAt(300, 200)], status: 'rejected', confidence: 0.5 },
  ];
  // A page of this origin that is not the app.
  await page.goto('icon.svg');
  await page.evaluate(
    ([imageId, stored]) =>
      new Promise((done) => {
        indexedDB.deleteDatabase('rooftrace');
        const request = indexedDB.open('rooftrace', 1);
        request.onupgradeneeded = () => {
          request.result
            .createObjectStore('surveys')
            .put({ imageName: 'village.tif', lastId: 7, pixelToCrs: [491200, 0.1, 0, 3152400, 0, -0.1] }, imageId);
          const store = request.result.createObjectStore('buildings');
          for (const building of stored) store.put(building, [imageId, building.id]);
        };
        request.onsuccess = () => done(request.result.close());
      }),
    [await computeFingerprint([createBlobSource(createVillageFile(pixels))]), buildings],
  );
  await page.goto('.');
  await expect(page.getByRole('button', { name: /^village.tif 2 buildings/ })).toBeVisible();
  await app.open(await save('village.tif', pixels));
  await app.draw(boxAt(400, 200));
  const features = await app.getFeatures();
  expect(features.map(({ properties }) => properties)).toMatchObject([
    { id: 2, status: 'accepted', confidence: null },
    { id: 3, status: 'suggested', confidence: 0.75 },
    { id: 8, status: 'accepted' },
  ]);
  expect(
    computeBestIous(
      buildings.map(({ polygon }) => polygon),
      features,
    ),
  ).toEqual([1, 1, 0].map((value) => expect.closeTo(value, 3)));
});

test('an interrupted detection keeps what it found, and carries on after a reload', async ({ app, page, save }) => {
  const path = await save('long.tif', generateVillage(12_288, 768).pixels);
  await app.open(path);
  await app.button('Detect buildings').click();
  await expect(page.getByRole('progressbar', { name: 'Detecting' })).toBeVisible();
  // From inside the page, so that no further tile can finish first.
  await page.waitForFunction(() => {
    if (document.querySelector('[data-testid="building-count"]').textContent === '0') return false;
    [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Cancel').click();
    return true;
  });
  await expect(app.button('Detect buildings')).toBeEnabled();
  await expect.poll(() => page.workers().filter((worker) => /tile|detection/.test(worker.url()))).toEqual([]);
  const found = await app.getFeatures();
  await page.reload();
  await app.open(path);
  await expect(page.getByText('Detection did not finish')).toBeVisible();
  await app.detect();
  const resumed = await app.getFeatures();
  expect(resumed.slice(0, found.length)).toEqual(found);
  expect(resumed.length).toBeGreaterThan(found.length);

  await app.detect();
  const unbroken = await app.getFeatures();
  // A roof that is detected again keeps its number.
  expect(unbroken.map(({ id }) => id)).toEqual(resumed.map(({ id }) => id));
  expect(Math.min(...computeBestIous(unbroken.map(getFeaturePolygon), resumed))).toBeGreaterThan(0.999);
});

test('an edit survives a killed browser, and the start screen leads back to it', async ({
  playwright,
  launchOptions,
  baseURL,
  viewport,
  outputDirectory,
  save,
}) => {
  const path = await save('village.tif', pixels);
  const launch = async () => {
    const context = await playwright.chromium.launchPersistentContext(join(outputDirectory, 'profile'), {
      ...launchOptions,
      baseURL,
      viewport,
      serviceWorkers: 'block',
    });
    const page = await context.newPage();
    // As in a browser that has no file handles, and so must ask for the image.
    await page.addInitScript(() => delete window.showOpenFilePicker);
    await page.goto('.');
    return { context, page, app: createAppDriver(page) };
  };
  const first = await launch();
  await first.app.open(path);
  await first.app.draw(boxAt(200, 200));
  const { processInfo } = await (await first.context.browser().newBrowserCDPSession()).send(
    'SystemInfo.getProcessInfo',
  );
  await first.page.waitForTimeout(1000);
  const closed = first.context.waitForEvent('close');
  process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
  await closed;

  const { context, page, app } = await launch();
  await app.pick(() => page.getByRole('button', { name: /^village.tif 1 building/ }).click(), path);
  await expect(app.count).toHaveText('1');
  await context.close();
});

test('a recent survey opens its image from the stored handle', async ({
  playwright,
  launchOptions,
  baseURL,
  viewport,
  outputDirectory,
}) => {
  const context = await playwright.chromium.launchPersistentContext(join(outputDirectory, 'profile'), {
    ...launchOptions,
    baseURL,
    viewport,
    serviceWorkers: 'block',
  });
  const page = await context.newPage();
  const app = createAppDriver(page);
  await page.goto('.');
  await page.evaluate(
    async (base64) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle('kept.tif', { create: true });
      await new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))])
        .stream()
        .pipeTo(await handle.createWritable());
      window.showOpenFilePicker = async () => [handle];
    },
    Buffer.from(await createVillageFile(pixels).arrayBuffer()).toString('base64'),
  );
  await app.button('Choose files').click();
  await app.draw(boxAt(200, 200));
  await app.button('Open').click();
  await page.getByRole('menuitem', { name: 'Recent surveys' }).click();
  await page.reload();
  await page.getByRole('button', { name: /^kept.tif 1 building/ }).click();
  await expect(app.count).toHaveText('1');
  await context.close();
});

test('full storage is reported at once, the work is offered as a file, and storing resumes', async ({
  app,
  page,
  context,
  baseURL,
  save,
}) => {
  const path = await save('village.tif', pixels);
  const devtools = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await app.open(path);
  await app.draw(boxAt(200, 200));
  await expect(app.alert).toContainText('This browser is not storing your work');
  expect(JSON.parse(await app.downloadBy(() => app.button('Save the project').click())).shapes).toHaveLength(1);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await expect(app.alert).toBeHidden({ timeout: 60_000 });
  await page.reload();
  await app.open(path);
  await expect(app.count).toHaveText('1');
});

test('a worker that fails to load loses no work', async ({ app, page, save }) => {
  await app.open(await save('village.tif', pixels));
  await app.draw(boxAt(200, 200));
  await page.route('**/detection.worker*', (route) => route.abort());
  await app.button('Detect buildings').click();
  await expect(app.alert).toContainText('a background worker could not be loaded');
  expect(await app.getFeatures()).toHaveLength(1);
});

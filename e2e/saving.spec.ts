import { randomBytes } from 'node:crypto';
import { transformPoint } from '../src/geo/affine.ts';
import { createRectangle } from '../src/geometry/polygon.ts';
import { encodeGeoTiff } from '../src/raster/tiff/writing/plain.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { expect, test } from './support/test.ts';

const { pixels } = generateVillage(640, 384);
const createBox = (x, y) => createRectangle(...transformPoint(PIXEL_TO_CRS, [x, y]), 8, 6);

async function reopenImage(app, page, files) {
  await expect(page.getByTestId('save-status')).toHaveAttribute('aria-busy', 'false');
  await page.reload();
  await app.open(files);
}

test('without a file API, the status counts the changes since the last download', async ({ app, page, save }) => {
  await page.addInitScript(() => delete window.showSaveFilePicker);
  await page.reload();
  const path = await save('village.tif', pixels);
  const status = page.getByTestId('save-status');
  await app.open(path);
  await app.draw(createBox(200, 200));
  await app.draw(createBox(400, 200));
  await reopenImage(app, page, path);
  await expect(status).toHaveText('Changes only in this browser: 2');
  await app.getProject();
  await expect(status).toHaveText('Saved in this browser');
});

test('autosave keeps a chosen file current, and never overwrites a file that changed elsewhere', async ({
  app,
  page,
  save,
}) => {
  await page.evaluate(async () => {
    window.projectHandle = await (await navigator.storage.getDirectory()).getFileHandle('work.rooftrace', {
      create: true,
    });
    window.showSaveFilePicker = async () => window.projectHandle;
  });
  const readFile = () => page.evaluate(async () => (await window.projectHandle.getFile()).text());
  const status = page.getByTestId('save-status');
  await app.open(await save('village.tif', pixels));
  await status.click();
  await app.button('Autosave to a file…').click();
  await expect(status).toHaveText('Saved to work.rooftrace');
  await status.click();
  await app.draw(createBox(200, 200));
  await expect.poll(async () => JSON.parse(await readFile()).shapes.length).toBe(1);
  await expect(status).toHaveText('Saved to work.rooftrace');

  await page.evaluate(async () =>
    new Blob(['a colleague’s']).stream().pipeTo(await window.projectHandle.createWritable()),
  );
  await app.draw(createBox(400, 200));
  await expect(status).toHaveText('Autosave to the file is paused');
  expect(await readFile()).toBe('a colleague’s');
});

test('autosave resumes after a reload, once the user has allowed it again', async ({ app, page, save }) => {
  await page.addInitScript(() => {
    let permission = 'prompt';
    FileSystemHandle.prototype.queryPermission = async () => permission;
    FileSystemHandle.prototype.requestPermission = async () => {
      permission = 'granted';
      return permission;
    };
    window.getProjectHandle = async () =>
      (await navigator.storage.getDirectory()).getFileHandle('work.rooftrace', { create: true });
    window.showSaveFilePicker = () => {
      permission = 'granted';
      return window.getProjectHandle();
    };
  });
  await page.reload();
  const countSavedShapes = () =>
    page.evaluate(
      async () => JSON.parse(await (await (await window.getProjectHandle()).getFile()).text()).shapes.length,
    );
  const path = await save('village.tif', pixels);
  const status = page.getByTestId('save-status');
  await app.open(path);
  await status.click();
  await app.button('Autosave to a file…').click();
  await expect(status).toHaveText('Saved to work.rooftrace');

  await reopenImage(app, page, path);
  await app.draw(createBox(200, 200));
  await expect(status).toHaveText('Autosave to the file is paused');
  expect(await countSavedShapes()).toBe(0);
  await status.click();
  await app.button('Resume saving to “work.rooftrace”').click();
  await expect(status).toHaveText('Saved to work.rooftrace');
  await status.click();
  await app.draw(createBox(400, 200));
  await expect.poll(countSavedShapes).toBe(2);
});

test('an edit survives a reload that starts in the same task', async ({ app, page, save }) => {
  const path = await save('village.tif', pixels);
  await app.open(path);
  await app.draw(createBox(200, 200));
  await app.draw(createBox(400, 200));
  await expect(page.getByTestId('save-status')).toHaveAttribute('aria-busy', 'false');
  const undoAndReload = (button) => {
    button.click();
    location.reload();
  };
  await Promise.all([page.waitForEvent('load'), app.button('Undo').evaluate(undoAndReload)]);
  await app.open(path);
  await expect(app.count).toHaveText('1');
});

test('after the browser deletes its database, the next edit stores the whole survey again', async ({
  app,
  page,
  context,
  baseURL,
  save,
}) => {
  const path = await save('village.tif', pixels);
  await app.open(path);
  await app.draw(createBox(200, 200));
  await expect(page.getByTestId('save-status')).toHaveAttribute('aria-busy', 'false');
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin: new URL(baseURL).origin, storageTypes: 'indexeddb' });
  await app.button('Work area').click();
  await app.click(...createBox(400, 200), createBox(400, 200)[0]);
  await reopenImage(app, page, path);
  await expect(app.count).toHaveText('1');
});

test('a cached pyramid is evicted when a survey needs its space', async ({ app, page, context, baseURL, save }) => {
  const path = await save('village.tif', pixels);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 7e6 });
  await app.open(path);
  const project = await app.getProject();
  await page.evaluate(async () => {
    const { promise, resolve } = Promise.withResolvers();
    const request = indexedDB.open('rooftrace-pyramids', 1);
    request.onupgradeneeded = () => {
      const bytes = new Blob(Array.from({ length: 100 }, () => crypto.getRandomValues(new Uint8Array(50_000))));
      const pyramid = { key: 'other', imageName: 'other.tif', bytes: bytes.size, usedAt: 1 };
      request.result.createObjectStore('pyramids', { keyPath: 'key' }).put(pyramid);
      request.result.createObjectStore('pieces').put({ index: 0, bytes }, ['other', 0]);
    };
    request.onsuccess = () => resolve(request.result.close());
    await promise;
  });
  // 3 MB that no compression shrinks, beside 5 MB of cache.
  const attributes = { note: randomBytes(2.25e6).toString('base64') };
  const shape = { layer: 'buildings', id: 1, number: 1, revision: 0, status: 'accepted', confidence: null, attributes };
  const shapes = [{ ...shape, className: 'building', polygon: [createBox(200, 200)] }];
  await app.choose(await save('large.rooftrace', JSON.stringify({ ...project, shapes })));
  await expect(app.count).toHaveText('1');
  await reopenImage(app, page, path);
  await expect(app.count).toHaveText('1');
  expect((await page.evaluate(() => navigator.storage.estimate())).usage).toBeLessThan(5e6);
});

test('a mosaic with an added part offers its earlier survey', async ({ app, page, save }) => {
  const savePart = async (name, x) => {
    const pixelToCrs = PIXEL_TO_CRS.with(0, transformPoint(PIXEL_TO_CRS, [x, 0])[0]);
    const file = new Blob(encodeGeoTiff(generateVillage(640, 384, 1000 + x).pixels, pixelToCrs, 32647));
    return save(name, Buffer.from(await file.arrayBuffer()));
  };
  const [west, middle, east] = [
    await savePart('w.tif', -640),
    await savePart('m.tif', 0),
    await savePart('e.tif', 640),
  ];
  await app.open([middle, east]);
  await app.draw(createBox(200, 200));
  const before = await app.getFeatures();
  await app.open([west, middle, east]);
  await expect(app.count).toHaveText('0');
  await app.button('Continue that survey').click();
  await app.button('Dismiss').click();
  expect(await app.getFeatures()).toEqual(before);
  await expect(page.getByText('on the same ground')).toBeHidden();
});

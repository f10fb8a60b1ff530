import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { createRectangle } from '../src/geometry/polygon.ts';
import { generateVillage } from '../src/sample/village.ts';
import { computeMismatchFraction } from './support/app.ts';
import { expect, test } from './support/test.ts';

const { pixels } = generateVillage(640, 384);

/** 20 megapixels in LZW strips, which is enough to need a pyramid. */
const tiff = await sharp(pixels.data, { raw: { ...pixels, channels: 4 } })
  .extend({ right: 4480, bottom: 3456, extendWith: 'mirror' })
  .tiff({ compression: 'lzw', tileHeight: 16 })
  .toBuffer();

const withSidecars = async (save, bytes = tiff) => [
  await save('large.tif', bytes),
  await save('large.tfw', '0.1 0 0 -0.1 491200.05 3152399.95'),
  await save('large.prj', 'EPSG:32647'),
];

const dataBytes = (picture) => picture.filter(Boolean).length;

test('a large image is read once and cached, and clearing that leaves its survey', async ({ app, page, save }) => {
  const files = await withSidecars(save);
  await app.open(files);
  await app.waitUntilRead();
  const first = await app.getMapPixels();
  await app.draw(createRectangle(491400, 3152200, 40, 40));
  await expect(app.count).toHaveText('1');
  await expect(page.getByTestId('save-status')).toHaveAttribute('aria-busy', 'false');

  await page.reload();
  await page.evaluate(() => {
    new MutationObserver(() => {
      globalThis.wasRead ||= document.body.textContent.includes('Reading the image');
    }).observe(document.body, { subtree: true, childList: true });
  });
  await app.open(files);
  expect(computeMismatchFraction(await app.getMapPixels(), first, 0)).toBeLessThan(0.02);
  expect(await page.evaluate(() => globalThis.wasRead)).toBe(false);
  await expect(app.count).toHaveText('1');

  await app.button('Open').click();
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  await expect(page.getByRole('row')).toHaveText(/large\.tif\d+ MB/);
  await app.button('Clear all').click();
  await expect(page.getByText('Nothing is cached')).toBeVisible();
  await page.reload();
  await app.open(files);
  await expect(app.count).toHaveText('1');
});

test('a survey evicts the open image’s own pyramid at the quota, and the map still draws', async ({
  app,
  page,
  context,
  baseURL,
  save,
}) => {
  const devtools = await context.newCDPSession(page);
  // The whole pyramid, 11.3 MB, must fit: with room for one of its two chunks, Chromium sometimes stores neither.
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 15e6 });
  const files = await withSidecars(save);
  await app.open(files);
  await app.waitUntilRead();
  await app.draw(createRectangle(491400, 3152200, 40, 40));
  const project = await app.getProject();
  // The last chunks are stored after the progress bar ends.
  const getUsedBytes = async () => (await page.evaluate(() => navigator.storage.estimate())).usage;
  await expect.poll(getUsedBytes).toBeGreaterThan(1e7);

  // 6 MB that no compression shrinks.
  project.shapes[0].attributes.note = randomBytes(4.5e6).toString('base64');
  await app.choose(await save('large.rooftrace', JSON.stringify(project)));
  await app.button('Replace my work').click();
  await expect(page.getByTestId('save-status')).toHaveAttribute('aria-busy', 'false');
  const overview = await app.getMapPixels();
  await app.button('Zoom in').click();
  expect(dataBytes(await app.getMapPixels(overview))).toBeGreaterThan(dataBytes(overview));
  await expect(app.alert).toBeHidden();
  await app.button('Open').click();
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  await expect(page.getByText('Nothing is cached')).toBeVisible();

  await page.reload();
  await app.open(files);
  expect((await app.getProject()).shapes).toEqual(project.shapes);
});

const STORAGE = {
  full() {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
  },
  refused() {
    indexedDB.open = navigator.locks.request = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  },
};

for (const [state, spoil] of Object.entries(STORAGE)) {
  test(`a large image opens when storage is ${state}`, async ({ app, page, save }) => {
    await page.evaluate(`({${spoil}}).${state}()`);
    await app.open(await withSidecars(save));
    await app.waitUntilRead();
    expect(dataBytes(await app.getMapPixels())).toBeGreaterThan(1.5e6);
    await app.draw(createRectangle(491400, 3152200, 40, 40));
    await expect(app.alert).toContainText('is not storing your work');
    expect(await app.getFeatures()).toHaveLength(1);
  });
}

test('a damaged stretch is named and left blank', async ({ app, save }) => {
  await app.open(await withSidecars(save, Buffer.from(tiff).fill(0, tiff.length >> 2, tiff.length >> 1)));
  await expect(app.alert).toContainText('“large.tif” is damaged');
  const shown = dataBytes(await app.getMapPixels());
  expect([shown > 0.8e6, shown < 1.5e6]).toEqual([true, true]);
});

test('statistics from several threads equal libvips’s', async ({ rooftrace, save }) => {
  await withSidecars(save);
  const { channels } = await sharp(tiff).stats();
  expect(JSON.parse((await rooftrace('info', 'large.tif', '--stats', '--json')).stdout)).toMatchObject({
    validFraction: 1,
    meanRgb: channels.slice(0, 3).map(({ mean }) => expect.closeTo(mean, 6)),
  });
});

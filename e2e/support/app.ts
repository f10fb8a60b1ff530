import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import sharp from 'sharp';

export const computeMismatchFraction = (a, b, levels) =>
  a.filter((value, i) => Math.abs(value - b[i]) > levels).length / a.length;

/** A page object that drives the app through its interface. Positions are in the image's CRS. */
export function createAppDriver(page) {
  const map = page.getByTestId('map');
  const button = (name) => page.getByRole('button', { name, exact: true });

  async function readCoordinatesAt(x, y) {
    await page.mouse.move(x, y);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50))));
    return (await page.getByTestId('coordinates').innerText()).split(', ').map(Number);
  }

  /** Converts CRS positions to screen pixels, calibrated by the status bar's coordinates at two points. */
  async function toScreenPoints(positions) {
    const [near, far] = [await readCoordinatesAt(400, 200), await readCoordinatesAt(900, 400)];
    return positions.map(([x, y]) => [
      400 + (500 * (x - near[0])) / (far[0] - near[0]),
      200 + (200 * (y - near[1])) / (far[1] - near[1]),
    ]);
  }

  const app = {
    button,
    toScreenPoints,
    count: page.getByTestId('building-count'),
    alert: page.getByRole('alert'),

    choose: (files) => page.getByLabel('Open orthophoto').setInputFiles(files),

    async open(files) {
      await app.choose(files);
      await expect(page.getByText(/^Opening/)).toBeHidden();
      await expect(map).toBeVisible();
    },

    waitUntilRead: () => expect(page.getByRole('progressbar', { name: 'Reading the image' })).toBeHidden(),

    async drop(name, bytes) {
      const dataTransfer = await page.evaluateHandle(
        ([fileName, base64]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], fileName));
          return transfer;
        },
        [name, Buffer.from(bytes).toString('base64')],
      );
      // The app starts after the page's load event, and a browser drops only where `dragover` has been accepted.
      await expect(async () => {
        await page.dispatchEvent('body', 'dragover', { dataTransfer });
        await expect(page.locator('.drop-target')).toBeVisible({ timeout: 500 });
      }).toPass();
      await page.dispatchEvent('body', 'drop', { dataTransfer });
    },

    async detect() {
      await button('Detect buildings').click();
      await expect(page.getByText(/^Found /)).toBeVisible({ timeout: 200_000 });
      await button('Dismiss').click();
    },

    async click(...positions) {
      for (const point of await toScreenPoints(positions)) await page.mouse.click(...point);
    },

    async drag(...positions) {
      const [start, ...rest] = await toScreenPoints(positions);
      await page.mouse.move(...start);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point, { steps: 8 });
      await page.mouse.up();
    },

    /** Chooses files in the picker that `open` opens. */
    async pick(open, files) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
      await chooser.setFiles(files);
    },

    async draw(ring) {
      await button('Polygon').click();
      await app.click(...ring, ring[0]);
    },

    async downloadBy(start) {
      const [download] = await Promise.all([page.waitForEvent('download'), start()]);
      await button('Dismiss').click();
      return readFile(await download.path());
    },

    async chooseFromExportMenu(name) {
      await button('More steps and exports').click();
      await page.getByRole('menuitem', { name }).click();
    },

    /** One product of the Deliver dialog, with all shapes, or an export of the menu beside it. */
    async download(choice) {
      if (['Lifted image', 'Shadow mask'].includes(choice))
        return app.downloadBy(() => app.chooseFromExportMenu(choice));
      await button('Deliver').click();
      await page.getByLabel('All, with suggestions').check();
      const included = page.getByTestId('products').getByRole('checkbox', { checked: true });
      while ((await included.count()) > 0) await included.first().click();
      await page.getByRole('checkbox', { name: choice, exact: true }).check();
      return app.downloadBy(() => button('Download').click());
    },

    /** `options` are the labels of the boxes to tick. */
    async downloadVoc(...options) {
      await app.chooseFromExportMenu('Training data');
      for (const label of options) await page.getByLabel(label).check();
      return app.downloadBy(() => button('Export the zip').click());
    },

    /** The parsed project file. */
    getProject: async () => JSON.parse(await app.downloadBy(() => page.keyboard.press('ControlOrMeta+S'))),

    getFeatures: async () => JSON.parse(await app.download('GeoJSON')).features,

    /** The map's RGB bytes, once they are stable and differ from `before`. */
    async getMapPixels(before) {
      const read = async () => {
        const url = await map
          .locator('canvas')
          .first()
          .evaluate((canvas) => canvas.toDataURL());
        return sharp(Buffer.from(url.split(',')[1], 'base64'))
          .flatten()
          .raw()
          .toBuffer();
      };
      let [last, stableCount] = [Buffer.of(), 0];
      await expect(async () => {
        const now = await read();
        stableCount = now.equals(last) && now.some(Boolean) && !before?.equals(now) ? stableCount + 1 : 0;
        last = now;
        expect(stableCount).toBeGreaterThan(3);
      }).toPass({ intervals: [250], timeout: 40_000 });
      return last;
    },
  };
  return app;
}

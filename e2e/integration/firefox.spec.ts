import { launch } from 'puppeteer-core';
import { run } from '../support/benchmark.ts';
import { pixels } from '../support/editor.ts';
import { expect, test } from '../support/test.ts';

// Playwright drives only its own patched Firefox. Puppeteer drives the one that people have.
test('the main job works in Firefox', async ({ baseURL, viewport, save }) => {
  const executablePath = (await run('sh', ['-c', 'command -v firefox-esr || command -v firefox'])).stdout.trim();
  const browser = await launch({ browser: 'firefox', executablePath, defaultViewport: viewport });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    const image = await save('village.tif', pixels);
    const click = (selector) => page.locator(selector).click();
    const count = () => page.$eval('[data-testid=building-count]', (element) => Number(element.textContent));
    const open = async () => {
      await page.goto(`${baseURL}?model=fast`);
      await (await page.waitForSelector('input[aria-label="Open orthophoto"]')).uploadFile(image);
      await page.waitForSelector('.map canvas');
    };
    const darkPixels = () =>
      page.$eval('.map canvas', (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((level, i) => i % 4 === 1 && level > 0 && level < 65).length;
      });
    const exported = async (format) => {
      await page.evaluate(() => {
        globalThis.saved = new Promise((done) => {
          HTMLAnchorElement.prototype.click = function () {
            done(fetch(this.href).then((response) => response.text()));
          };
        });
      });
      await click('button::-p-text(Deliver)');
      await click('label::-p-text(All, with suggestions)');
      for (const included of await page.$$('[data-testid=products] :checked')) await included.click();
      await click(`label::-p-text(${format})`);
      await click('button::-p-text(Download)');
      return page.evaluate(() => globalThis.saved);
    };

    await open();
    await expect.poll(darkPixels).toBeGreaterThan(5000);
    await page.keyboard.press('s');
    await expect.poll(darkPixels).toBeLessThan(5000);
    await click('button::-p-text(Detect buildings)');
    await page.waitForSelector('::-p-text(Check them under Review)', { timeout: 120_000 });
    const found = await count();
    expect(found).toBeGreaterThan(9);

    await page.keyboard.press('r');
    for (const [x, y] of [
      [150, 640],
      [200, 640],
      [200, 680],
    ])
      await page.mouse.click(x, y);
    await expect.poll(count).toBe(found + 1);
    expect(JSON.parse(await exported('GeoJSON')).features).toHaveLength(found + 1);
    expect(await exported('GeoPackage')).toMatch(/^SQLite/);

    await open();
    await expect.poll(count).toBe(found + 1);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});

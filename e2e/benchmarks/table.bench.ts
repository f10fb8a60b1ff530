import { bench, printReport } from '../support/benchmark.ts';
import { createBuildingGrid } from '../support/building-grid.ts';
import { pixels } from '../support/editor.ts';
import { expect } from '../support/test.ts';

bench('table: 50,000 rows', async ({ app, page, save }) => {
  const image = await save('village.tif', pixels);
  await app.open(image);
  await app.choose(await save('grid.geojson', await createBuildingGrid(image, 50_000)));
  await app.button('Import').click({ timeout: 0 });
  await expect(app.count).toContainText('50');

  const rows = {};
  /** Times `act` until the element at `selector` contains `text`. */
  const measureStep = async (name, act, selector, text) => {
    await page.waitForTimeout(1500);
    const start = performance.now();
    await act();
    await page.waitForFunction(
      ([css, expected]) => document.querySelector(css)?.textContent.includes(expected),
      [selector, text],
    );
    rows[name] = { ms: performance.now() - start };
  };
  const getUseCell = (row) => `.table-rows tr[aria-rowindex="${row + 1}"] td:nth-child(7)`;
  const search = page.getByLabel('Search the table');
  const filter = page.getByLabel('Filter by column');

  await measureStep('open', () => page.keyboard.press('T'), '.table-total', '50,000');
  await page.locator(getUseCell(1)).click();
  await page.keyboard.type('shed');
  await measureStep('edit a cell', () => page.keyboard.press('Enter'), getUseCell(1), 'shed');
  await measureStep('search', () => search.fill('shed'), '.table-total', '1 building,');
  await search.fill('');
  await measureStep('filter', () => filter.selectOption('use'), '.table-total', '49,999');
  await filter.selectOption('');
  await expect(page.getByTestId('table-total')).toContainText('50,000');
  await page.locator(getUseCell(1)).click();
  await page.keyboard.press('ControlOrMeta+A');
  await measureStep('fill down every row', () => page.keyboard.press('ControlOrMeta+D'), getUseCell(2), 'shed');
  await measureStep('sort by text', () => app.button('owner').click(), '[aria-sort]', 'owner');
  printReport('The table, from the input until it shows the result', rows);
});

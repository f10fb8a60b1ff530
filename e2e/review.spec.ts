import { decode } from 'fast-png';
import { openWithBuildings, parsePositions, readShapes } from './support/editor.ts';
import { unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const createSuggestion = (x, confidence, side = 8) => [x, 20, side, side, { status: 'suggested', confidence }];
const readStatuses = async (app) => (await readShapes(app)).map(({ number, status }) => `${number} ${status}`);

test('the queue goes through the most doubtful first, by keyboard', async ({ app, page, save }) => {
  await openWithBuildings(
    { app, save },
    createSuggestion(20, 0.9),
    createSuggestion(40, 0.6),
    createSuggestion(60, 0.8),
    createSuggestion(80, 0.7),
  );
  const card = page.getByRole('region', { name: 'Selection' });
  for (const [key, next] of [
    ['U', 2],
    ['Delete', 4],
    ['N', 3],
    ['A', 1],
    ['A', 4],
  ]) {
    await page.keyboard.press(key);
    await expect(card).toContainText(`Building ${next}`);
  }
  expect(await readStatuses(app)).toEqual(['1 accepted', '3 accepted', '4 suggested']);
});

test('the sliders hide suggestions at once, and can be undone', async ({ app, page, save }) => {
  await openWithBuildings(
    { app, save },
    createSuggestion(20, 0.9),
    createSuggestion(40, 0.31),
    createSuggestion(60, 0.9, 2.1),
  );
  await app.button('Review').click();
  await page.getByRole('slider', { name: 'Least confidence' }).press('End');
  await expect(app.count).toHaveText('0');
  await page.keyboard.press('ControlOrMeta+Z');
  await page.getByRole('slider', { name: 'Least area' }).press('ArrowRight');
  await expect(app.count).toHaveText('2');
});

test('only swept ground becomes training labels, and detection leaves it alone', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, createSuggestion(20, 0.9), createSuggestion(44, 0.9));
  await app.chooseFromExportMenu('Training data');
  await expect(page.getByText('No ground of “village.tif” is reviewed yet')).toBeVisible();
  await expect(page.getByTestId('voc-counts')).toContainText('0 training');
  await expect(app.button('Export the zip')).toBeDisabled();
  await app.button('Close').click();

  await page.keyboard.press('G');
  await page.keyboard.press('D');
  await expect(page.getByText('1 of 3 cells reviewed')).toBeVisible();
  expect(await readStatuses(app)).toEqual(['1 accepted', '2 suggested']);
  const mask = decode((await unzipVoc(await app.downloadVoc()))['SegmentationClass/village_000000_000000.png']);
  expect([100, 240, 480].map((x) => mask.data[400 * 512 + x])).toEqual([0, 1, 255]);

  await page.keyboard.press('0');
  await page.keyboard.press('W');
  await app.click(...parsePositions('15 5, 90 5, 90 55, 15 55, 15 5'));
  await expect(page.getByText('cells reviewed')).toBeHidden();
  await app.detect();
  const [kept, ...found] = await readShapes(app);
  // A roof that is mostly on unreviewed ground, which starts at x = 42.7 m, keeps its whole outline.
  const centres = found
    .map(({ corners }) => corners.map(([x]) => x))
    .map((xs) => (Math.min(...xs) + Math.max(...xs)) / 2);
  expect([kept.number, centres.filter((x) => x < 42.6 || x > 90)]).toEqual([1, []]);
  expect(found.length).toBeGreaterThan(0);
  await app.button('Undo').click();
  expect(await readStatuses(app)).toEqual(['1 accepted', '2 suggested']);
});

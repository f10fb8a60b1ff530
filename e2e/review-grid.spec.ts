import { openWithBuildings, readShapes } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const createSuggestion = (x, y, confidence) => [x, y, 8, 8, { status: 'suggested', confidence }];

test('the grid accepts a page with one key, and queues the marked buildings', async ({ app, page, save }) => {
  const confidences = Array.from({ length: 14 }, (_, i) => 0.7 + 0.02 * i);
  await openWithBuildings(
    { app, save },
    ...confidences.map((confidence, i) => createSuggestion(10 + 12 * (i % 7), 10 + 20 * Math.floor(i / 7), confidence)),
    createSuggestion(110, 30, 0.305),
    createSuggestion(0, 50, 0.5),
  );
  await app.button('Review').click();
  await page.getByRole('slider', { name: 'Least confidence' }).press('ArrowRight');
  await expect(app.count).toHaveText('15');
  await page.getByRole('button', { name: 'Check a page at a time' }).click();
  const grid = page.getByRole('dialog', { name: /Check the outlines|Likely missed|Cut by/ });
  const acceptPage = async (expectedText) => {
    await expect(grid).toContainText(expectedText);
    await expect(app.button('Accept the page')).toBeEnabled();
    await page.keyboard.press('A');
  };

  await app.button('Building 2').click();
  await app.button('Building 3 is not a building').click();
  await acceptPage('Page 1 of 4');
  await expect(grid).toContainText('Page 2 of 4');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(app.button('Building 2')).toHaveAttribute('aria-pressed', 'true');
  await acceptPage('Page 1 of 4');
  await acceptPage('Page 2 of 4');
  await app.button('Building 15').click();
  await acceptPage('Likely missed roofs');
  await expect(app.button('Building 16')).toBeVisible();
  await app.button('Correct the 1 marked now').click();

  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('Building 2');
  await expect(page.getByTestId('checked-count')).toHaveText('14 of 16 checked');
  const shapes = await readShapes(app);
  expect(shapes.filter(({ status }) => status === 'suggested').map(({ number }) => number)).toEqual([2, 16]);
  expect(shapes.map(({ number }) => number)).not.toContain(3);
});

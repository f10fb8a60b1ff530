import sharp from 'sharp';
import { getInteriorPoint } from '../../src/geometry/polygon.ts';
import { generateVillage } from '../../src/sample/village.ts';
import { expect, test } from '../support/test.ts';

/** A point on the roof that stays in view when the table opens. */
function findRoofPoint() {
  const getDistance = ([x, y]) => Math.hypot(x - 491272, y - 3152338);
  const points = generateVillage().buildings.map(getInteriorPoint);
  return points.sort((a, b) => getDistance(a) - getDistance(b))[0];
}

test('writes the guide’s screenshots of the sample', async ({ app, page }) => {
  const saveScreenshot = async (name) => {
    await page.waitForTimeout(1500);
    await sharp(await page.screenshot())
      .webp({ quality: 80 })
      .toFile(`docs/pictures/${name}.webp`);
  };
  await page.goto('');
  await app.button('Try a sample').click();
  await app.button('Skip the first task').click();
  await app.detect();

  await page.keyboard.press('Shift+U');
  await page
    .getByRole('button', { name: /^Building \d+$/ })
    .nth(1)
    .click();
  await saveScreenshot('review');
  await page.keyboard.press('A');
  await expect(page.getByText('Page 2 of')).toBeVisible();
  await page.keyboard.press('Escape');

  await app.button('Zoom in').click();
  await app.getMapPixels();
  await app.click(findRoofPoint());
  await saveScreenshot('editor');

  await page.keyboard.press('H');
  await page.keyboard.press('T');
  await saveScreenshot('table');

  await page.keyboard.press('T');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Z');
  await app.button('Shadow settings').click();
  await page.getByLabel('Swipe against').check();
  await app.getMapPixels();
  await saveScreenshot('shadows');
});

import { computeQuantile } from '../../src/geometry/numbers.ts';
import { bench, measureRun, printReport, requireInput, waitUntilSettled, watchMap } from '../support/benchmark.ts';
import { createBuildingGrid } from '../support/building-grid.ts';
import { expect } from '../support/test.ts';

const COUNT = 50_000;

bench('editing: 50,000 buildings', async ({ app, page, save }) => {
  const image = requireInput('IMAGE');
  const allShown = () => app.count.filter({ hasText: String(COUNT) }).waitFor({ timeout: 0 });
  await watchMap(page);
  await app.open(image);
  await page.getByRole('progressbar', { name: 'Reading the image' }).waitFor({ state: 'hidden', timeout: 0 });
  const labels = await save('crowd.geojson', await createBuildingGrid(image, COUNT));
  const importing = await measureRun(async () => {
    await app.choose(labels);
    await app.button('Import').click({ timeout: 0 });
    await allShown();
  });

  const { x, y, width, height } = await page.getByTestId('map').boundingBox();
  const centre = [x + width / 2, y + height / 2];
  const rows = {};
  const time = async (name, act) => {
    await act();
    rows[name] = [...(rows[name] ?? []), (await waitUntilSettled(page, 400)).last];
  };
  await page.mouse.move(...centre);
  for (let step = 0; step < 4; step++) await page.mouse.wheel(0, -300).then(() => waitUntilSettled(page, 700));
  for (let round = 0; round < 5; round++) {
    await page.keyboard.press('V');
    await time('select', () => page.mouse.click(...centre));
    await time('delete', () => page.keyboard.press('Delete'));
    await time('undo', () => page.keyboard.press('ControlOrMeta+Z'));
    await page.keyboard.press('E');
    await time('erase', () => page.mouse.click(...centre));
    await time('undo', () => page.keyboard.press('ControlOrMeta+Z'));
  }
  printReport(
    `From the input until it is drawn, with a scale bar of ${await page.locator('.ol-scale-line').innerText()}`,
    Object.fromEntries(
      Object.entries(rows).map(([name, ms]) => [
        name,
        { medianMs: computeQuantile(ms, 0.5), slowestMs: Math.max(...ms) },
      ]),
    ),
  );

  await page.keyboard.press('V');
  const place = page.getByTestId('coordinates');
  const placeBefore = await place.innerText();
  await page.mouse.down({ button: 'right' });
  const framesASecond = await page.evaluate(async ([left, top]) => {
    const [start, frames] = [performance.now(), 240];
    for (let frame = 0; frame < frames; frame++) {
      const pointer = { clientX: left + 400 * Math.sin(frame / 40), clientY: top + 300 * Math.sin(frame / 55) };
      const move = new PointerEvent('pointermove', {
        ...pointer,
        pointerId: 1,
        pointerType: 'mouse',
        isPrimary: true,
        button: -1,
        buttons: 2,
        bubbles: true,
      });
      document.querySelector('.ol-viewport').dispatchEvent(move);
      await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (performance.now() - start);
  }, centre);
  await page.mouse.up({ button: 'right' });
  await page.mouse.move(...centre);
  expect(await place.innerText(), 'the map has moved').not.toBe(placeBefore);

  await waitUntilSettled(page);
  await page.reload();
  const reopening = await measureRun(() => app.choose(image).then(allShown));
  printReport('The whole survey', { importing, panning: { framesASecond }, reopening });
});

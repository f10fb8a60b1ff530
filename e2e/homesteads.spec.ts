import { expectCorners, openWithBuildings, parsePositions, readShapes } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const readAttributes = async (app, layer) => (await readShapes(app, layer)).map(({ attributes }) => attributes);

test('a party wall moves by a typed distance, a wall takes its taped length, and eaves survive a reload', async ({
  app,
  page,
  save,
}) => {
  await openWithBuildings({ app, save }, [30, 20, 20, 16], [50, 20, 20, 16]);
  await app.click(...parsePositions('40 28'));
  const [start, end] = await app.toScreenPoints(parsePositions('50 24, 44 24'));
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
  await page.keyboard.type('2.5');
  await page.mouse.up();

  const label = await page.getByTestId('tool-overlay').getByText('17.51 m').first().boundingBox();
  await page.mouse.click(label.x + label.width / 2, label.y + label.height / 2);
  await page.keyboard.type('15\n');
  const [first, second] = await readShapes(app);
  expectCorners(first, '32.5 20, 47.5 20, 47.5 36, 32.5 36', 0.02);
  expectCorners(second, '47.5 20, 70 20, 70 36, 47.5 36', 0.02);

  await page.getByText('Walls and eaves').click();
  await page.getByLabel('Eave of wall 1').fill('1');
  await page.getByLabel('storeys').fill('two');
  await expect(page.getByText('“two” is not an integer')).toBeVisible();
  await page.getByLabel('storeys').fill('2');
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText(/Footprint225\.\d+ m²Floor area450\./);
  const saved = await readShapes(app);
  await page.reload();
  await openWithBuildings({ app, save });
  expect(await readShapes(app)).toEqual(saved);
});

test('an edit that would swallow typed values asks first', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, [30, 20, 20, 16, { owner: 'A' }], [52, 20, 4, 4, { owner: 'B' }]);
  await page.keyboard.press('R');
  for (const [button, count] of [
    ['Cancel', '2'],
    ['Delete them', '1'],
  ]) {
    await app.click(...parsePositions('28 18, 60 18, 60 38'));
    await expect(page.getByRole('dialog')).toContainText('Building 2 · owner: B');
    await app.button(button).click();
    await expect(app.count).toHaveText(count);
  }
  expect(await readAttributes(app)).toEqual([{ owner: 'A' }]);
});

test('proposed homesteads take a roof by one click, and codes along a route', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, [30, 20, 12, 10], [44, 20, 5, 5], [54, 20, 12, 10]);
  await page.keyboard.press('Shift+P');
  await app.button('Dismiss').click();
  await app.click(...parsePositions('60 25'));
  await page.keyboard.down('ControlOrMeta');
  await app.click(...parsePositions('46 22'));
  await page.keyboard.up('ControlOrMeta');
  await expect(page.getByText('2 buildings inside')).toBeVisible();

  await page.keyboard.press('Shift+R');
  await app.click(...parsePositions('80 12, 20 12, 20 12'));
  await page.getByLabel('Write to').selectOption('note');
  await page.getByLabel('Pattern').fill('JC###');
  await app.button('Renumber').click();
  expect(await readAttributes(app, 'homesteads')).toEqual([{ note: 'JC002' }, { note: 'JC001' }]);
});

test('the table edits in place, fills down, pastes and filters', async ({ app, page, save, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openWithBuildings({ app, save }, [20, 20, 10, 10], [40, 20, 10, 10], [60, 20, 10, 10]);
  await page.keyboard.press('T');
  const getOwnerCell = (row) => page.locator(`.table-rows tr[aria-rowindex="${row + 1}"] td`).nth(5);
  await getOwnerCell(1).click();
  await page.keyboard.type('Maria\n');
  await expect(getOwnerCell(1)).toHaveText('Maria');
  await page.keyboard.press('ControlOrMeta+D');
  await page.keyboard.press('ArrowRight');
  await page.evaluate(() => navigator.clipboard.writeText('house\t2\r\nshed\t1\r\n'));
  await page.keyboard.press('ControlOrMeta+V');
  expect(await readAttributes(app)).toEqual([
    { owner: 'Maria' },
    { owner: 'Maria', use: 'house', storeys: 2 },
    { use: 'shed', storeys: 1 },
  ]);
  await page.getByLabel('Filter by column').selectOption('owner');
  await expect(page.getByTestId('table-total')).toContainText('1 building,');
});

import { openWithBuildings, parsePositions, readShapes } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const BUILDINGS = [
  [20, 20, 10, 8, { owner: 'Maria', storeys: 2 }],
  [40, 20, 10, 8, { storeys: 2, class: '建筑' }],
  [60, 20, 10, 8, { status: 'suggested', confidence: 0.9 }],
];

test('the legend counts by class, status or field, and a hidden layer is not painted', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, ...BUILDINGS);
  const legend = page.getByTestId('legend-entry');
  await expect(legend).toHaveText(['suggested1', 'building1', 'under construction0', '建筑1']);
  await page.getByLabel('Colour by').selectOption('Status');
  await expect(legend).toHaveText(['suggested1', 'accepted2']);
  await page.getByLabel('Colour by').selectOption('storeys');
  await expect(legend).toHaveText(['22', 'Empty1']);

  const painted = await app.getMapPixels();
  await app.button('Show Buildings').click();
  await app.getMapPixels(painted);
  // A drawing tool reveals the layer that it edits.
  await page.keyboard.press('P');
  await expect(app.button('Show Buildings')).toHaveAttribute('aria-pressed', 'true');
});

test('the context menu acts on the building under the pointer, and a right-drag only pans', async ({
  app,
  page,
  save,
}) => {
  await openWithBuildings({ app, save }, ...BUILDINGS);
  const [[x, y]] = await app.toScreenPoints(parsePositions('65 24'));
  await page.mouse.click(x, y, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Accept' }).click();
  await expect(page.getByTestId('checked-count')).toHaveText('3 of 3 checked');
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(x - 100, y, { steps: 4 });
  await page.mouse.up({ button: 'right' });
  await expect(page.getByRole('menu')).toBeHidden();
});

test('the search finds a building by its owner, and runs a command on it', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, ...BUILDINGS);
  for (const [query, expectedResult] of [
    ['mari', 'Building 1'],
    ['delete', 'Delete'],
  ]) {
    await page.keyboard.press('ControlOrMeta+K');
    await page.keyboard.type(query);
    await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(expectedResult);
    await page.keyboard.press('Enter');
  }
  await expect(app.count).toHaveText('2');

  await app.button('Open').click();
  await page.getByRole('menuitem', { name: 'Recent surveys' }).click();
  await expect(page.getByRole('region', { name: 'Recent surveys' }).locator('img')).toHaveAttribute(
    'src',
    /^data:image/,
  );
});

test('the sample has a guided first task', async ({ app, page }) => {
  await app.button('Try a sample').click();
  const tutorial = page.getByRole('region', { name: 'First task' });
  await expect(tutorial).toContainText('step 1 of 4');
  await app.button('Detect buildings').click();
  await expect(tutorial).toContainText('step 2 of 4', { timeout: 200_000 });

  await page.keyboard.press('Shift+U');
  await app.button('Accept the page').click();
  await page.keyboard.press('Escape');
  await expect(tutorial).toContainText('step 3 of 4');
  await page.keyboard.press('U');
  await page.keyboard.press('O');
  await page.keyboard.press('Enter');
  await expect(tutorial).toContainText('step 4 of 4');
  await page.getByRole('textbox', { name: 'owner' }).fill('Maria');
  await app.button('Finish').click();
  await expect(tutorial).toBeHidden();
});

test.describe('on a tablet', () => {
  test.use({ viewport: { width: 820, height: 1100 }, hasTouch: true });

  test('no controls overlap, a button finishes a polygon, and a long press opens the context menu', async ({
    app,
    page,
    context,
    save,
  }) => {
    await openWithBuildings({ app, save }, [54, 24, 20, 16, { status: 'suggested', confidence: 0.9 }]);
    await app.button('Brush').tap();
    const overlaps = await page.locator('button:visible, select:visible, .image-name').evaluateAll((controls) => {
      const boxes = controls.map((control) => ({
        name: control.ariaLabel ?? control.textContent,
        ...control.getBoundingClientRect().toJSON(),
      }));
      const intersects = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      return boxes
        .filter((a) => a.right > innerWidth || boxes.some((b) => a !== b && intersects(a, b)))
        .map(({ name }) => name);
    });
    expect(overlaps).toEqual([]);

    await app.button('Polygon').tap();
    for (const point of [
      [150, 700],
      [200, 700],
      [200, 660],
    ])
      await page.touchscreen.tap(...point);
    await app.button('Finish').tap();
    await expect(app.count).toHaveText('2');

    await app.button('Select and edit').tap();
    const { x, y, width, height } = await page.getByTestId('map').boundingBox();
    const devtools = await context.newCDPSession(page);
    await devtools.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
    });
    await expect(page.getByRole('menu')).toBeVisible();
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.getByRole('menuitem', { name: 'Accept' }).tap();
    expect((await readShapes(app)).map(({ status }) => status)).toEqual(['accepted', 'accepted']);
  });
});

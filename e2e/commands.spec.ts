import { openWithBuildings, parsePositions, pixels, readShapes } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const createSuggestion = (x, confidence) => [x, 20, 8, 8, { status: 'suggested', confidence }];
const readStatuses = async (app) => (await readShapes(app)).map(({ status }) => status);

test('a double-click on Accept accepts one building and deletes none', async ({ app, page, save }) => {
  await openWithBuildings(
    { app, save },
    createSuggestion(20, 0.6),
    createSuggestion(40, 0.7),
    createSuggestion(60, 0.9),
  );
  await app.click(...parsePositions('64 24'));
  await app.button('Accept').dblclick();
  expect(await readStatuses(app)).toEqual(['suggested', 'suggested', 'accepted']);
  await page.keyboard.press('U');
  await app.button('Accept').dblclick();
  expect(await readStatuses(app)).toEqual(['accepted', 'suggested', 'accepted']);
});

test('undo in the queue returns to the building, also after the last decision', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, createSuggestion(20, 0.6), createSuggestion(40, 0.9));
  const selection = page.getByRole('region', { name: 'Selection' });
  for (const [keys, expectedTitle] of [
    [['U', 'Delete'], 'Building 2'],
    [['ControlOrMeta+Z'], 'Building 1'],
    [['A', 'A', 'ControlOrMeta+Z'], 'Building 2'],
  ]) {
    for (const key of keys) await page.keyboard.press(key);
    await expect(selection).toContainText(expectedTitle);
  }
  await expect(page.getByRole('region', { name: 'Review progress' })).toContainText('1 of 2 checked');
});

test('Ctrl+S saves from a text field, and Ctrl+Z in “Classes and fields” restores a field', async ({
  app,
  page,
  save,
}) => {
  await openWithBuildings({ app, save }, [20, 20, 10, 8]);
  await app.click(...parsePositions('25 24'));
  await page.getByRole('textbox', { name: 'owner' }).pressSequentially('Maria');
  expect((await readShapes(app))[0].attributes).toEqual({ owner: 'Maria' });

  await app.button('Layers').click();
  await app.button('Classes and fields…').click();
  for (const focusedControl of [app.button('Close'), page.getByLabel('New field')]) {
    await app.button('Remove note').click();
    await expect(app.button('Remove note')).toBeHidden();
    await focusedControl.press('ControlOrMeta+Z');
    await expect(app.button('Remove note')).toBeVisible();
  }
  await app.button('Close').click();
  expect((await readShapes(app))[0].attributes).toEqual({ owner: 'Maria' });
});

test('the export CRS, the encoding and the ticked model survive a reload', async ({ app, page, save }) => {
  const image = await save('village.tif', pixels);
  await openWithBuildings({ app, save }, [30, 20, 10, 8]);
  await app.button('Deliver').click();
  await page.getByLabel('Grid', { exact: true }).fill('EPSG:4542');
  await page.getByRole('checkbox', { name: 'Shapefile' }).check();
  await page.getByLabel('Text in Shapefiles').selectOption('gbk');
  await app.downloadBy(() => app.button('Download').click());
  await app.button('Choose the model').click();
  await page.getByRole('menuitemradio', { name: 'Fast', checked: true }).click();

  // Without `?model=fast`, the default for so small an image is Accurate.
  await page.goto('.');
  await app.open(image);
  await app.button('Deliver').click();
  await expect(page.getByLabel('Grid', { exact: true })).toHaveValue('EPSG:4542');
  await expect(page.getByLabel('Text in Shapefiles')).toHaveValue('gbk');
  await app.button('Close').click();
  await app.button('Choose the model').click();
  await expect(page.getByRole('menuitemradio', { name: 'Fast' })).toBeChecked();
});

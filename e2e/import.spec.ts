import iconv from 'iconv-lite';
import { createGeoJson, openWithBuildings, parsePositions, pixels, readShapes } from './support/editor.ts';
import { expect, test } from './support/test.ts';

test('the import dialog shows its guesses, takes corrections, and changes nothing before Import', async ({
  app,
  page,
  save,
}) => {
  await openWithBuildings({ app, save });
  const collection = JSON.parse(
    createGeoJson([20, 20, 12, 9, { 户主: '张三', 类型: '砖房' }], [60, 30, 10, 8, { 户主: '李四', 类型: '树' }]),
  );
  for (const { geometry } of collection.features)
    geometry.coordinates[0] = geometry.coordinates[0].map(([x, y]) => [y, x]);
  await app.choose([
    await save('readme.txt', 'About'),
    await save('houses.geojson', iconv.encode(JSON.stringify(collection), 'gbk')),
  ]);
  await expect(app.alert).toContainText('is not valid UTF-8');
  await expect(app.button('Import')).toBeDisabled();

  await page.getByLabel('Text encoding').selectOption('GBK');
  await expect(page.getByLabel('Axis order')).toHaveValue('yx');
  await expect(page.getByRole('region', { name: 'First rows' })).toContainText('张三');
  await page.getByLabel('Column with the class').selectOption('类型');
  await page.getByRole('combobox', { name: 'Classes to import' }).press('Backspace');
  await expect(page.getByText('1 polygon on this image')).toBeVisible();
  await expect(app.count).toHaveText('0');
  await app.button('Import').click();
  await app.button('Dismiss').click();
  expect(await readShapes(app)).toMatchObject([{ className: '砖房', area: 108, attributes: { 户主: '张三' } }]);
});

test('files chosen before an image are previewed in turn, unless they lie off it', async ({ app, page, save }) => {
  const rows = parsePositions('30 20, 45 35').map(([east, north], i) => `J${i + 1},${north},${east + 33e6}`);
  await app.choose([
    await save('far.geojson', createGeoJson([9000, 20, 10, 10])),
    await save('parcels.geojson', createGeoJson([20, 20, 30, 20])),
    await save('gnss.csv', ['点名,X,Y', ...rows].join('\n')),
  ]);
  await expect(page.getByText(/^Now open the orthophoto/)).toBeVisible();
  await app.choose(await save('village.tif', pixels));
  await expect(page.getByRole('radio', { name: 'Reference layer' })).toBeChecked();
  await app.button('Import').click();
  await expect(page.getByLabel('Zone number before eastings')).toHaveValue('remove');
  await app.button('Import').click();
  await app.button('Dismiss').click();
  const { settings } = await app.getProject();
  expect([settings.references.map(({ name }) => name), settings.points.map(({ name }) => name)]).toEqual([
    ['parcels.geojson'],
    ['J1', 'J2'],
  ]);
});

import { readFileSync } from 'node:fs';
import { transformPoint } from '../src/geo/affine.ts';
import { createRectangle } from '../src/geometry/polygon.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { expect, test } from './support/test.ts';

const { pixels } = generateVillage(640, 384);
const createBox = (x, y, width = 8) => createRectangle(...transformPoint(PIXEL_TO_CRS, [x, y]), width, 6);

/** `project` as a colleague would return it, after an edit of its first shape. */
function editCopy(project, replicaId, width, owner) {
  const [shape, ...others] = project.shapes;
  const version = { [replicaId]: 1 };
  const edited = {
    ...shape,
    polygon: [createBox(200, 200, width)],
    attributes: { owner },
    versions: { polygon: version, 'attribute:owner': version },
  };
  return JSON.stringify({ ...project, shapes: [edited, ...others] });
}

test('the app and the command line merge alike, and a conflict shows both sides', async ({
  app,
  page,
  save,
  rooftrace,
}, testInfo) => {
  await app.open(await save('village.tif', pixels));
  await app.draw(createBox(400, 200));
  const base = await app.getProject();
  await app.button('Undo').click();
  const files = [
    await save('li.rooftrace', editCopy(base, 'li', 10, 'Maira')),
    await save('wang.rooftrace', editCopy(base, 'wang', 12, 'Maria')),
  ];
  const [first, second] = [testInfo.outputPath('1.rooftrace'), testInfo.outputPath('2.rooftrace')];
  const { stdout, stderr } = await rooftrace('merge', ...files, '-o', first);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('Wrote 1 building'),
    expect.stringContaining('conflicts: 1 shape'),
  ]);
  await rooftrace('merge', ...files.toReversed(), '-o', second);
  expect(readFileSync(second, 'utf8')).toBe(readFileSync(first, 'utf8'));
  expect((await rooftrace('convert', first, '-o', 'merged.csv')).stderr).toContain('conflicts: 1 shape');
  expect((await rooftrace('merge', ...files, '-o', files[0])).code).toBe(1);

  await app.choose(files);
  await expect(page.getByText('Conflicts to settle in the side panel: 1.')).toBeVisible();
  await app.button('Dismiss').click();
  expect((await app.getProject()).shapes).toEqual(JSON.parse(readFileSync(first, 'utf8')).shapes);
  await app.button('Settle').click();
  const conflicts = page.getByRole('region', { name: 'Merge conflicts' });
  await expect(conflicts.getByRole('button', { name: /rooftrace/ })).toHaveCount(4);
  await conflicts.getByRole('button', { name: /^Maira li/ }).dblclick();
  await conflicts.getByRole('button', { name: /m² wang/ }).click();
  await expect(conflicts).toBeHidden();
  const [{ properties }] = await app.getFeatures();
  expect(properties).toMatchObject({ id: 1, owner: 'Maira', area_m2: expect.closeTo(72, 0) });
  await app.button('Undo').click();
  await expect(conflicts).toBeVisible();
});

test('opening a project asks over a work area, warns of another image, and refuses a damaged file', async ({
  app,
  page,
  save,
}) => {
  await app.open(await save('village.tif', pixels));
  await app.draw(createBox(200, 200));
  const text = JSON.stringify(await app.getProject());
  const path = await save('theirs.rooftrace', text);
  await app.button('Undo').click();
  await app.choose(await save('cut.rooftrace', text.slice(0, -20)));
  await expect(app.alert).toContainText('“cut.rooftrace” is damaged');

  await app.button('Work area').click();
  await app.click(...createBox(400, 200), createBox(400, 200)[0]);
  await app.choose(path);
  await app.button('Merge with my work').click();
  await expect(app.count).toHaveText('1');

  await app.choose([await save('later.tif', generateVillage(640, 384, 2).pixels), path]);
  await expect(page.getByText('This project was made on a different image, “village.tif”')).toBeVisible();
  await app.button('Open it anyway').click();
  await expect(app.count).toHaveText('1');
});

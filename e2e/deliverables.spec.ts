import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { createGeoJson, openWithBuildings, parsePositions, pixels, readShapes } from './support/editor.ts';
import { unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const createHomestead = (x, y, width, height, properties = {}) => [
  x,
  y,
  width,
  height,
  { class: 'homestead', ...properties },
];

const HOUSEHOLDS =
  '某村名册,,\n宗地号,户主,身份证号\nA1,张三,43012219900101123X\nA2,张三,430122198502023456\nA3,李四,\n合计,3户,\n';

/** The lengths in millimetres of the straight segments that a PDF strokes in the boundary's red. */
function measureRedSegments(pdf) {
  const streams = [...pdf.toString('latin1').matchAll(/FlateDecode[^>]*>>\s*stream\r?\n(.*?)endstream/gs)];
  const content = streams
    .map(([, data]) => inflateSync(Buffer.from(data, 'latin1')).toString('latin1'))
    .find((text) => / cm\b/.test(text));
  const savedStates = [];
  let state = { scale: 25.4 / 72, isRed: false };
  let position = [0, 0];
  const lengths = [];
  for (const [, operands, operator] of content.matchAll(/((?:-?[\d.]+\s+)*)\b(q|Q|cm|RG|m|l)\s/g)) {
    const values = operands.trim().split(/\s+/).map(Number);
    if (operator === 'q') savedStates.push(state);
    if (operator === 'Q') state = savedStates.pop();
    if (operator === 'cm') state = { ...state, scale: state.scale * Math.hypot(values[0], values[1]) };
    if (operator === 'RG') state = { ...state, isRed: values[0] > 0.8 && values[1] === 0 };
    if (operator === 'l' && state.isRed)
      lengths.push(state.scale * Math.hypot(values[0] - position[0], values[1] - position[1]));
    if (operator === 'm' || operator === 'l') position = values;
  }
  return lengths;
}

test('a plan from Web Mercator prints on one A4 page at its stated scale', async ({
  page,
  rooftrace,
  save,
  outputDirectory,
}) => {
  const parcel = JSON.parse(createGeoJson([10, 10, 21.5, 12]));
  // One corner is cut off, because a PDF stores an upright rectangle without segments.
  const [ring] = parcel.features[0].geometry.coordinates;
  ring.splice(2, 1, [ring[2][0], ring[2][1] - 4], [ring[2][0] - 3, ring[2][1]]);
  await save('utm.geojson', JSON.stringify(parcel));
  await rooftrace('convert', 'utm.geojson', '--to-crs', 'EPSG:3857', '-o', 'mercator.gpkg');
  expect(await rooftrace('sheets', 'mercator.gpkg', '-o', 'sheets.html')).toMatchObject({ code: 0 });
  await page.setContent(readFileSync(join(outputDirectory, 'sheets.html'), 'utf8'));
  await expect(page.locator('.scale')).toHaveText('1:200');
  const pdf = await page.pdf({ preferCSSPageSize: true });
  expect(pdf.toString('latin1').match(/\/MediaBox \[.*?\]/g)).toEqual([
    expect.stringMatching(/59[45]\.\d+ 84[12]\.\d+/),
  ]);
  const lengths = measureRedSegments(pdf);
  for (const metres of [21.5, 5]) expect(lengths).toContainEqual(expect.closeTo(metres * 5, 1));
});

test('no labels collide on a plan with many short sides, and none is left out', async ({
  page,
  rooftrace,
  save,
  outputDirectory,
}) => {
  const village = JSON.parse(
    createGeoJson(createHomestead(10, 10, 30, 20), [12, 12, 1.5, 1.5], [13.5, 12, 1.5, 1.5, { storeys: 2 }]),
  );
  const [ring] = village.features[0].geometry.coordinates;
  const [x, y] = ring[2];
  ring.splice(
    2,
    1,
    ...[0, 1, 2].flatMap((step) => [
      [x - step * 0.6, y - (3 - step) * 0.6],
      [x - (step + 1) * 0.6, y - (3 - step) * 0.6],
    ]),
    [x - 1.8, y],
  );
  await save('village.geojson', JSON.stringify(village));
  await rooftrace('sheets', 'village.geojson', '--language', 'zh-CN', '-o', 'sheets.html');
  await page.setContent(readFileSync(join(outputDirectory, 'sheets.html'), 'utf8'));
  await expect(page.locator('text.corner')).toHaveCount(10);
  await expect(page.locator('text.side')).toHaveCount(10);
  // A line box is taller than its glyphs, by an amount that depends on the font.
  const boxes = await page
    .locator('svg text')
    .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().toJSON()));
  const getOverlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
  expect(boxes.flatMap((box, index) => boxes.slice(index + 1).filter((other) => getOverlap(box, other) > 2))).toEqual(
    [],
  );
});

test('join, check and convert --corners work on one file', async ({ rooftrace, save, outputDirectory }) => {
  await save('list.csv', HOUSEHOLDS);
  await save(
    'a.geojson',
    createGeoJson(...['A1', 'A2', 'B9'].map((code, index) => createHomestead(20 * index, 0, 20, 15, { code }))),
  );
  const { stdout } = await rooftrace('join', 'a.geojson', '--table', 'list.csv', '--on', 'code=宗地号', '-o', 'b.gpkg');
  expect(stdout).toBe('Unmatched feature 3: B9\nUnmatched row: A3 李四\nJoined 2 of 3 features. Wrote b.gpkg\n');
  expect(await rooftrace('check', 'a.geojson')).toMatchObject({ code: 0, stdout: '' });
  const checked = await rooftrace('check', 'b.gpkg', '--json');
  expect([checked.code, JSON.parse(checked.stdout)]).toMatchObject([
    1,
    [{ kind: 'missingValue', shapes: [{ id: '3' }] }],
  ]);
  expect((await rooftrace('convert', 'b.gpkg', '--corners', '-o', 'c.csv')).stdout).toContain('Wrote 8 corners');

  const [[east, north]] = parsePositions('0.3 0.4');
  await save('points.csv', `name,east,north\nP1,${east},${north}\n`);
  const report = await rooftrace('accuracy', 'b.gpkg', '--points', 'points.csv', '-o', 'report.html');
  expect(report.stdout).toContain('The RMSE is 0.500 m over 1 of 1 check point.');
  expect(readFileSync(join(outputDirectory, 'report.html'), 'utf8')).toContain('<td>-0.400</td><td>-0.300</td>');
});

test('no training export holds an ID number', async ({ rooftrace, save, outputDirectory }) => {
  await save('village.tif', pixels);
  await save('labels.geojson', createGeoJson([20, 20, 10, 8, { ZJHM: '430122198502023456' }]));
  for (const command of ['export-voc', 'export-coco', 'export-yolo']) {
    expect(await rooftrace(command, 'village.tif', '--labels', 'labels.geojson', '-o', 'out.zip')).toMatchObject({
      code: 0,
    });
    const files = Object.values(await unzipVoc(readFileSync(join(outputDirectory, 'out.zip'))));
    expect(files.length).toBeGreaterThan(2);
    expect(files.filter((content) => content.includes('19850202'))).toEqual([]);
  }
});

test('households of one name are linked by clicks, and a join by code finds the rest', async ({ app, page, save }) => {
  await openWithBuildings(
    { app, save },
    createHomestead(20, 30, 20, 15),
    createHomestead(40, 30, 20, 15),
    createHomestead(60, 30, 20, 15, { 宗地号: 'A3' }),
  );
  await app.chooseFromExportMenu('Household list');
  await app.pick(() => app.button('Load a household list…').click(), await save('list.csv', HOUSEHOLDS));
  await app.button('Dismiss').click();
  await page.getByRole('cell', { name: 'A1' }).click();
  await app.click(...parsePositions('50 37, 30 37'));
  await expect(page.getByText('Click the homestead of 李四.')).toBeVisible();
  await app.button('Join the list').click();
  await expect(page.getByTestId('table-total')).toContainText('Households matched: 3 of 3');
  await app.button('Dismiss').click();
  expect((await readShapes(app, 'homesteads')).map(({ attributes }) => attributes)).toEqual([
    { 宗地号: 'A2', owner: '张三', 身份证号: '430122198502023456' },
    { 宗地号: 'A1', owner: '张三', 身份证号: '43012219900101123X' },
    { 宗地号: 'A3', owner: '李四' },
  ]);
  await app.button('Undo').click();
  await expect(page.getByTestId('table-total')).toContainText('Households matched: 2 of 3');
});

test('an issue is fixed or waived, and a delivery is one zip of the checked shapes', async ({
  app,
  page,
  save,
  rooftrace,
}) => {
  await openWithBuildings(
    { app, save },
    createHomestead(20, 30, 20, 15, { owner: 'A' }),
    createHomestead(40.2, 30, 20, 15, { owner: 'B' }),
    [80, 30, 8, 6],
    [22, 32, 8, 6, { status: 'suggested', confidence: 0.9 }],
  );
  const total = page.getByTestId('table-total');
  await app.button('Deliver').click();
  await app.button('Open issues: 2. Show them').click();
  await page.getByRole('cell', { name: 'have a gap of 3.00 m²' }).click();
  await page.getByRole('button', { name: /^Extend homestead/ }).click();
  await expect(total).toHaveText('2 open, 0 waived');
  await page.getByRole('cell', { name: 'is in no homestead' }).click();
  await page.getByLabel('Reason to waive').fill('A pump house');
  await app.button('Waive').click();
  await expect(total).toHaveText('1 open, 1 waived');
  await save('village.rooftrace', JSON.stringify(await app.getProject()));
  expect(await rooftrace('check', 'village.rooftrace')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^unchecked: .*\n$/),
  });

  await app.button('Deliver').click();
  await expect(page.getByLabel('Checked only: 1 building, 2 homesteads')).toBeChecked();
  await page.getByLabel('List of checks').check();
  await page.getByLabel('Village name').fill('Hillside');
  await expect(page.getByTitle('Preview of the documents')).toHaveAttribute('srcdoc', /Hillside/);
  const files = await unzipVoc(await app.downloadBy(() => app.button('Download').click()));
  expect(Object.keys(files)).toEqual([
    'village.sheets.html',
    'village.corners.xlsx',
    'village.checks.csv',
    'village.buildings.gpkg',
  ]);
  expect(String(files['village.checks.csv'])).toMatch(/is in no homestead\.,A pump house\n$/);
  expect(String(files['village.sheets.html'])).not.toContain('48.00 m²');
});

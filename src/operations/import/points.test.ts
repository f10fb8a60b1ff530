import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { parsePosition } from '../../formats/table/point-reading.ts';
import { createFile, UTM_IMAGE, ZONED_IMAGE } from '../../formats/vector/vector.fixture.ts';
import { createOrthophoto, generatePixels } from '../../raster/image.fixture.ts';
import { importPoints } from './points.ts';

const POSITION = [expect.closeTo(491210.5, 1), expect.closeTo(3152390.25, 1)];

const importText = (text, options) => importPoints({ file: createFile(text, 'a.csv'), image: UTM_IMAGE, ...options });

test.each([
  'name,x,y\nP1,491210.5,3152390.25\n',
  '点名,X,Y,H\r\nP1,3152390.25,491210.5,2300.1\r\n\r\n',
  'P1,,491210.5,3152390.25,2300.1',
  'P1,,33491210.5,3152390.25,2300.1',
  'P1，3152390.25，491210.5，31.2',
  'Survey of 2 May\nname;east;north\nP1;491210,5;3152390,25',
  'sep=|\nP1|491210,5|3152390,25',
  'P1\t"491210.5"\t"3152390.25"',
  '  P1   491210.5  3152390.25',
  'P1 491210,5 3152390,25',
  'P1,"491,210.5","3,152,390.25"',
  'P1;491.210,5;3 152 390,25',
  '2300.1,3152390.25,491210.5,P1',
  'id,lat,lon\nP1,28.49814961,98.91018905',
  'id,lon,lat\nP1,"98.91018905° E","28.49814961° N"',
  'name,B,L\nP1,28.29533386,98.54366806',
  'name,B,L\nP1,28 29 53.3386,98 54 36.6806',
  'name,B,L\nP1,北纬28度29分53.3386秒,东经98度54分36.6806秒',
  'name,B,L\nP1,28°29′53.3386″,98°54′36.6806″',
  'name,lat,lon,east,north\nP1,28.49814961,98.91018905,491210.5,3152390.25',
])('reads %j', async (text) => {
  const { points, warnings } = await importText(text);
  expect(points).toEqual([{ name: 'P1', at: POSITION }]);
  expect(warnings.map(({ code }) => code)).toEqual(['import.guessedColumns']);
});

test('adds the image’s zone number to eastings without one', async () => {
  expect((await importText('P1,491210.5,3152390.25', { image: ZONED_IMAGE })).points[0].at).toEqual([
    33491210.5, 3152390.25,
  ]);
});

test.each(['gbk', 'utf-16le'])('%s is refused until it is chosen', async (encoding) => {
  const bytes = iconv.encode('房角J1,491210.5,3152390.25', encoding, { addBOM: encoding !== 'gbk' });
  await expect(importText(bytes)).rejects.toMatchObject({ code: 'text.invalidBytes' });
  expect((await importText(bytes, { encoding })).points).toEqual([{ name: '房角J1', at: POSITION }]);
});

test.each(['Name,Easting,Northing,H,Base easting,Base northing\n', ''])(
  'a base station is not taken for the points: %j',
  async (header) => {
    const rows = ['J1,491210,3152390', 'J2,491215,3152395', 'J3,491900,3152390'].map(
      (row) => `${row},31,491202,3152398`,
    );
    const { points, warnings } = await importText(header + rows.join('\n'));
    expect(points).toEqual([
      { name: 'J1', at: [491210, 3152390] },
      { name: 'J2', at: [491215, 3152395] },
    ]);
    expect(warnings[1].parameters).toMatchObject({ count: 1, rowNumbers: header ? '4' : '3' });
  },
);

test('refuses two pairs of columns that fit equally well, until one is chosen', async () => {
  const text = 'name,design_x,design_y,h,actual_x,actual_y\nP1,491220,3152380,31,491210.5,3152390.25';
  await expect(importText(text)).rejects.toMatchObject({ code: 'import.ambiguousColumns' });
  expect((await importText(text, { eastingColumn: 'actual_x', northingColumn: '6' })).points[0].at).toEqual(POSITION);
});

test('where both axis orders fit, only the headers decide', async () => {
  const image = createOrthophoto(
    generatePixels(300, 300, () => {}),
    [500000, 0.1, 0, 500030, 0, -0.1],
  );
  expect((await importText('name,north,east\nP1,500005,500020', { image })).points[0].at).toEqual([500020, 500005]);
  await expect(importText('P1,500005,500020', { image })).rejects.toMatchObject({ code: 'import.ambiguousColumns' });
});

test('reports unreadable rows, and refuses a table without a point on the image', async () => {
  expect(
    (await importText('C,#N/A,3152390\nA,491210,3152390\nB,500000,3000000')).warnings[1].parameters.rowNumbers,
  ).toBe('1, 3');
  await expect(importText('B,500000,3000000')).rejects.toMatchObject({ code: 'import.noPointOnImage' });
});

test.each(['491210.5, 3152390.25', '3152390.25,491210.5', '491210,5 3152390,25', `28°29'53.3386"N 98°54'36.6806"E`])(
  'parsePosition reads %s',
  (text) => {
    expect(parsePosition(text, UTM_IMAGE)).toEqual(POSITION);
  },
);

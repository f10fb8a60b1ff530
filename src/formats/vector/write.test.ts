import { expect, test } from 'vitest';
import { lookUpEpsgCode } from '../../geo/geokeys.ts';
import { getSignedArea } from '../../geometry/polygon.ts';
import { createBlobSource } from '../../platform/files.ts';
import { findDescendants, parseXml } from '../../platform/xml.ts';
import { readZipTree } from '../file-tree.ts';
import { writeMask } from '../mask/write.ts';
import { ATTRIBUTES, UTM_IMAGE, writeFiles, writeText } from './vector.fixture.ts';

test('GeoJSON is RFC 7946, with the area on the ground', async () => {
  const { features, crs } = JSON.parse(await writeText('.geojson'));
  const [{ properties, geometry }] = features;
  // UTM shrinks lengths by 0.04% here.
  expect([crs, properties]).toEqual([undefined, { ...ATTRIBUTES, area_m2: 79.06, area_mu: 0.1186 }]);
  expect(geometry.coordinates.map((ring) => Math.sign(getSignedArea(ring)))).toEqual([1, -1]);
  expect(geometry.coordinates[0][0]).toEqual([expect.closeTo(98.91, 2), expect.closeTo(28.5, 2)]);
});

test('CSV has ground and grid areas and corners, and no formula', async () => {
  const [header, row] = (await writeText('.csv', { crs: lookUpEpsgCode(3857) })).split('\n');
  expect(header).toBe('id,class,owner,宅基地面积,code,note,area_m2,area_mu,grid_m2,corners (EPSG:3857)');
  expect(row).toMatch(
    /^7,building,张三,120.5,007,"'=1\+1 <b>&""'<\/b>",79.06,0.1186,102.7\d,\(1101\d+\.\d{3} 331\d+\.\d{3}; .*hole/,
  );
});

test('XLSX cells have the types of their values', async () => {
  const attributes = {
    a: 'constructor',
    b: '=1+1',
    c: '420100001002003001',
    d: '2021-03-01',
    e: true,
    f: 1.5,
    g: '_x0041_\u0001',
  };
  const columns = Object.keys(attributes).map((name, i) => ({
    name,
    type: ['text', 'text', 'integer', 'date', 'boolean', 'real', 'text'][i],
  }));
  const tree = await readZipTree(createBlobSource((await writeFiles('.xlsx', { attributes, columns }))[0]));
  const [, row] = findDescendants(parseXml(await (await tree.get('xl/worksheets/sheet1.xml')()).text()), 'row');
  const cells = row.children.map((cell) => [
    cell.attributes.t,
    (findDescendants(cell, 't')[0] ?? cell.children[0]).text,
  ]);
  expect(cells.slice(0, 7)).toEqual([
    ['inlineStr', 'constructor'],
    ['inlineStr', '=1+1'],
    ['inlineStr', '420100001002003001'],
    [undefined, '44256'],
    ['b', '1'],
    [undefined, '1.5'],
    ['inlineStr', '_x005F_x0041__x0001_'],
  ]);
});

test.each([
  [7, 'int'],
  [420106001002, 'double'],
  [4201060010020031, 'string'],
])('KML declares %d as %s', async (code, type) => {
  expect(await writeText('.kml', { attributes: { code } })).toContain(`<SimpleField name="code" type="${type}"/>`);
});

test.each([
  ['张三\n0\nEOF %%d', 'gbk', 936, '\n1 张三 0 EOF {%}{%}d\n'],
  ['Müller', 'windows-1252', 1252, '\n1 Müller\n'],
  ['राम {x}', 'gbk', 936, '\n1 \\U+0930\\U+093E\\U+092E \\{x\\}\n'],
])('DXF writes the label %j in a declared code page', async (owner, encoding, codePage, expected) => {
  const [file] = await writeFiles('.dxf', { attributes: { id: 1, owner } });
  const text = new TextDecoder(encoding).decode(await file.arrayBuffer());
  expect(text).toContain(`$DWGCODEPAGE\n3\nANSI_${codePage}\n`);
  expect(text).toContain(expected);
});

test('a GeoPackage reports a field that it renames because names differ only in case', async () => {
  const warnings = [];
  await writeFiles('.gpkg', { attributes: { Name: 'a', name: 'b' }, onWarning: (warning) => warnings.push(warning) });
  expect(warnings.map(({ parameters }) => parameters)).toEqual([{ fieldName: 'name', newName: 'name_1' }]);
});

test('a Shapefile reports the field names that it truncates', async () => {
  const warnings = [];
  await writeFiles('.shp', {
    attributes: { 宅基地面积: 1, 宅基地编号: 2 },
    onWarning: (warning) => warnings.push(warning),
  });
  expect(warnings.map(({ parameters }) => parameters.shortName)).toEqual(['宅基地', '宅基_1']);
});

test.each([
  ['.shp', { note: '村'.repeat(100) }, 'shapefile.valueTooLong', { fieldName: 'note' }],
  ['.shp', { owner: '测试䶮' }, 'shapefile.characterNotInGbk', { fieldName: 'owner', character: '䶮' }],
  ['.xlsx', { note: 'x'.repeat(40_000) }, 'xlsx.valueTooLong', { fieldName: 'note' }],
  ['.kml', { note: 'a\u0001' }, 'vector.invalidCharacter', { fieldName: 'note', codePoint: 'U+0001' }],
  ['.dxf', { class: 'घर' }, 'dxf.unsupportedCharacter', { text: 'घर' }],
  ['.dxf', { owner: '𠮷' }, 'dxf.unsupportedCharacter', { codePoint: 'U+20BB7' }],
])('%s refuses a value that it cannot hold: %#', async (extension, attributes, code, parameters) => {
  const encoding = code.endsWith('Gbk') ? 'gbk' : undefined;
  await expect(writeFiles(extension, { attributes, encoding })).rejects.toMatchObject({ code, parameters });
});

test('a mask refuses more classes than a byte can number', async () => {
  const classNames = Array.from({ length: 255 }, (_, i) => `class ${i}`);
  await expect(writeMask(UTM_IMAGE, [], classNames)).rejects.toMatchObject({ code: 'mask.tooManyClasses' });
});

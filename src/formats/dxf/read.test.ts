import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOCAL_GRID } from '../../geo/crs.ts';
import { getArea, getBounds } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { encodeInCodePage } from '../code-page.ts';
import { createFile, createHouse, listVertices, readVector, UTM_IMAGE, writeFiles } from '../vector/vector.fixture.ts';

/** Each string is one record, as group codes and values separated by bars. */
const formatDxf = (entities, header = '') =>
  [
    `0|SECTION|2|HEADER${header}|0|ENDSEC|0|SECTION|2|ENTITIES`,
    ...entities.map((entity) => `0|${entity}`),
    '0|ENDSEC|0|EOF',
  ]
    .join('|')
    .replaceAll('|', '\n');
const readLayers = async (content, options) =>
  (await readVector([createFile(content, 'a.dxf')], { fileCrs: LOCAL_GRID, ...options })).layers;
const readFeatures = async (entities) => (await readLayers(formatDxf(entities))).flatMap(({ features }) => features);

const SQUARE = '10|0|20|0|10|10|20|0|10|10|20|10|10|0|20|10';
const HOUSE = `LWPOLYLINE|8|JMD|70|1|${SQUARE}`;
const OLD_POLYLINE = [
  'POLYLINE|8|JZD|66|1|10|0|20|0|70|1|1001|SOUTH|1000|300000|1000|JC00007|1000|张三|1000|072|1001|BEIZHI|1000|道路',
  ...['-5|20|-5', '15|20|-5', '15|20|15', '-5|20|15'].map((point) => `VERTEX|8|JZD|10|${point}`),
  'SEQEND',
];
const HALF_DISC = 12.5 * Math.PI;

test.each([
  ['a closed LWPOLYLINE', [HOUSE], 100],
  ['an open one whose ends meet', [`LWPOLYLINE|70|0|${SQUARE}|10|0|20|0`], 100],
  ['an outward bulge', [`LWPOLYLINE|70|1|${SQUARE}|42|1`], 100 + HALF_DISC],
  ['an inward bulge', [`LWPOLYLINE|70|1|${SQUARE}|42|-1`], 100 - HALF_DISC],
  ['two bulges', ['LWPOLYLINE|70|1|10|0|20|0|42|1|10|10|20|0|42|1'], 2 * HALF_DISC],
  ['a POLYLINE', OLD_POLYLINE, 400],
  ['a POLYLINE with a bulge', ['POLYLINE|70|1', 'VERTEX|10|0|20|0|42|1', 'VERTEX|10|10|20|0', 'SEQEND'], HALF_DISC],
  ['a CIRCLE', ['CIRCLE|10|3|20|4|40|5'], 2 * HALF_DISC],
  [
    'a HATCH with an island',
    [`HATCH|10|0|20|0|91|2|92|2|${SQUARE}|92|2|10|2|20|2|10|4|20|2|10|4|20|4|75|0|98|1|10|1|20|1`],
    98,
  ],
  [
    'a HATCH of edges',
    ['HATCH|92|1|93|2|72|1|10|-5|20|0|11|5|21|0|72|2|10|0|20|0|40|5|50|0|51|180|73|1|75|0'],
    HALF_DISC,
  ],
  ['a polyline and its fill', [HOUSE, `HATCH|8|FILL|92|2|${SQUARE}|75|0`], 100],
])('%s is one polygon', async (_, entities, area) => {
  const features = await readFeatures(entities);
  expect(features.map(({ polygon }) => getArea(polygon))).toEqual([expect.closeTo(area, 1)]);
});

test('a mirrored polyline is converted to world coordinates', async () => {
  const [{ polygon }] = await readFeatures([`${HOUSE}|210|0|220|0|230|-1`]);
  expect(getBounds(polygon[0])).toMatchObject({ minX: -10, minY: 0, maxY: 10 });
});

test('open lines are reported, and paper space and corner symbols are ignored', async () => {
  const warnings = [];
  const entities = [
    HOUSE,
    `LWPOLYLINE|8|JMD|70|0|${SQUARE}`,
    'LINE|8|JMD',
    `${HOUSE}|67|1`,
    'CIRCLE|8|JZP|10|0|20|0|40|1',
  ];
  const layers = await readLayers(formatDxf(entities), { onWarning: (warning) => warnings.push(warning) });
  expect(layers.map(({ name, features }) => [name, features.length])).toEqual([['JMD', 1]]);
  expect(warnings).toMatchObject([{ code: 'vector.skippedNonPolygons', parameters: { count: 2 } }]);
});

const CASS_ENTITIES = [
  `${HOUSE}|1001|SOUTH|1000|141161|1040|3.0`,
  ...OLD_POLYLINE,
  'TEXT|8|ZJ|10|99|20|99|72|1|11|5|21|5|1|混3',
  String.raw`MTEXT|10|-2|20|-2|3|{\fSimSun;\U+9662|1|\M+5C2E4}\P120m%%d`,
];
const cassText = (header) => formatDxf(CASS_ENTITIES, header);

test.each([
  ['R2000 in GBK', encodeInCodePage(cassText('|9|$ACADVER|1|AC1015|9|$DWGCODEPAGE|3|ANSI_936'), 936)],
  ['R2007 in UTF-8, whatever its code page', cassText('|9|$ACADVER|1|AC1021|9|$DWGCODEPAGE|3|ANSI_936')],
  ['a wrong code page and a chosen encoding', encodeInCodePage(cassText('|9|$DWGCODEPAGE|3|ansi_1252'), 936), 'gbk'],
  ['CRLF, a BOM and padded codes', `\uFEFF${cassText().replace(/^(.*)\n(.*)\n?/gm, '  $1\r\n$2\r\n')}\r\n`],
])('extended data and labels are read from %s', async (_, content, encoding) => {
  const layers = await readLayers(content, { encoding });
  expect(layers.map(({ name, features }) => [name, features[0].attributes])).toEqual([
    ['JMD', { cass_code: '141161', structure: '混', storeys: 3, label: '混3' }],
    ['JZD', { cass_code: '300000', code: 'JC00007', owner: '张三', use: '072', BEIZHI: '道路', label: '院落 120m°' }],
  ]);
});

test('a drawing larger than one read buffer loses no entity', async () => {
  const text = formatDxf(Array.from({ length: 9000 }, (_, i) => `${HOUSE}|1001|编号|1071|${i}`)).replaceAll(
    '\n',
    '\r\n',
  );
  const [{ features }] = await readLayers(text);
  expect(features.map(({ attributes }) => attributes.编号)).toEqual([...Array(9000).keys()]);
});

test.each([
  ['dxf.binary', 'AutoCAD Binary DXF\r\n'],
  ['dxf.binary', 'AC1032\0\0'],
  ['dxf.invalidGroup', '<html>\n<body>\n'],
  ['dxf.truncated', formatDxf([HOUSE]).slice(0, -20)],
  ['text.invalidBytes', encodeInCodePage(cassText(), 936)],
  ['vector.invalidGeometry', formatDxf([HOUSE.replace('20|10', '20|ten')])],
])('an invalid file is rejected as %s', async (code, content) => {
  await expect(readLayers(content)).rejects.toMatchObject({ code });
});

test('a drawing with altered lines is read, or rejected with a coded error', async () => {
  const change = fc.tuple(fc.nat(), fc.constantFrom('', '0', '10', '42', '-1e308', 'VERTEX', 'HATCH', '1001'));
  const property = fc.asyncProperty(fc.array(change, { maxLength: 4 }), async (changes) => {
    const lines = cassText().split('\n');
    for (const [index, value] of changes) lines[index % lines.length] = value;
    await readLayers(lines.join('\n')).catch((error) => expect(error).toBeInstanceOf(RooftraceError));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an exported DXF reads back with its CRS, holes, class and label', async () => {
  const { crs, layers } = await readVector(await writeFiles('.dxf'));
  expect([crs.name, layers.length, layers[0].name]).toEqual([UTM_IMAGE.placement.crs.name, 1, 'buildings']);
  const [{ polygon, attributes }, ...others] = layers[0].features;
  expect([listVertices(polygon), others]).toEqual([listVertices(createHouse()), []]);
  expect(attributes).toEqual({ class: 'building', label: '7 张三' });
});

test('the CASS profile reads back with its layers, codes and labels', async () => {
  const features = [
    { polygon: createHouse(), attributes: { class: 'building', 结构: '混合结构', storeys: 3 } },
    { polygon: createHouse(UTM_IMAGE, 150), attributes: { class: 'homestead', id: 4, owner: 'घर \\U+0041' } },
  ];
  const { layers } = await readVector(await writeFiles('.cass.dxf', { features }));
  expect(layers.map(({ name, features: [{ polygon, attributes }] }) => [name, polygon.length, attributes])).toEqual([
    ['JMD', 2, { cass_code: '141161', structure: '混', storeys: 3, label: '混3' }],
    ['JZD', 2, { cass_code: '300000', code: '4', owner: 'घर \\U+0041' }],
  ]);
});

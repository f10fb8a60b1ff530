import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { createFile, readVector } from '../vector/vector.fixture.ts';

const PLACEMARK =
  '<Placemark><name>测试户</name><Polygon><outerBoundaryIs><LinearRing><coordinates>114,30,0 114.1,30,0 114.1,30.1,0 114,30,0</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>';
const DOCUMENT = `<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${PLACEMARK}</Document></kml>`;
const EXPECTED = {
  attributes: { name: '测试户' },
  polygon: [
    [
      [114, 30],
      [114.1, 30],
      [114.1, 30.1],
    ],
  ],
};

const readLayers = async (content, options) => (await readVector([createFile(content, 'a.kml')], options)).layers;

test.each([
  ['a namespace prefix', DOCUMENT.replace(/<(\/?)/g, '<$1kml:').replace('xmlns', 'xmlns:kml')],
  ['spaces after commas', DOCUMENT.replaceAll(',', ', ')],
  ['an undeclared prefix', DOCUMENT.replace('<Document', '<Document xsi:schemaLocation="a b"')],
  ['a blank line before the declaration', `\uFEFF\r\n<?xml version="1.0"?>${DOCUMENT}`],
  ['CDATA and references', DOCUMENT.replace('测试户', '<![CDATA[测]]>&#x8BD5;户')],
  ['a declared encoding', iconv.encode(`<?xml version="1.0" encoding="GB2312"?>${DOCUMENT}`, 'gbk')],
  ['a chosen encoding', iconv.encode(DOCUMENT, 'gbk'), { encoding: 'cp936' }],
])('reads KML with %s', async (_, content, options) => {
  expect((await readLayers(content, options))[0].features).toEqual([EXPECTED]);
});

test('each folder is a layer, and characters may span chunks', async () => {
  const folders = ['north', 'south'].map(
    (name) => `<Folder><name>${name}</name>${PLACEMARK.replace('户', '户'.repeat(500)).repeat(300)}</Folder>`,
  );
  const layers = await readLayers(DOCUMENT.replace(PLACEMARK, folders.join('')));
  expect(layers.map(({ name, features }) => [name, features.length])).toEqual([
    ['north', 300],
    ['south', 300],
  ]);
  expect(new Set(layers[1].features.map(({ attributes }) => attributes.name.length))).toEqual(new Set([502]));
});

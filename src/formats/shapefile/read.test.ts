import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { getArea } from '../../geometry/polygon.ts';
import { zipFiles } from '../file-sink.ts';
import {
  createFile,
  createHouse,
  editFile,
  readFeatures,
  readVector,
  UTM_IMAGE,
  writeFiles,
} from '../vector/vector.fixture.ts';
import { DBF_LANGUAGE_OFFSET } from './layout.ts';

const omitFile = (files, extension) => files.filter(({ name }) => !name.endsWith(extension));
const replaceBytes = (bytes, from, to) => {
  bytes.set(Buffer.from(to), bytes.indexOf(Buffer.from(from)));
  return bytes;
};
const readOwner = async (files, options) => (await readFeatures(files, options))[0].attributes.owner;

test('the encoding is the chosen one, else the .cpg’s, else the language id’s, else UTF-8', async () => {
  const setDefaultLanguage = (files) =>
    editFile(omitFile(files, '.cpg'), '.dbf', (bytes) =>
      bytes.fill(0x57, DBF_LANGUAGE_OFFSET, DBF_LANGUAGE_OFFSET + 1),
    );
  const gbk = await writeFiles('.shp', { encoding: 'gbk' });
  expect(await readOwner(omitFile(gbk, '.cpg'))).toBe('张三');
  expect(await readOwner(await editFile(gbk, '.cpg', () => 'UTF-8'), { encoding: 'gbk' })).toBe('张三');
  expect(await readOwner(await setDefaultLanguage(await writeFiles('.shp')))).toBe('张三');
  await expect(readOwner(await setDefaultLanguage(gbk))).rejects.toMatchObject({ code: 'text.invalidBytes' });
});

test.each(['88591', 'ANSI 1252', 'ISO-8859-1\r\n', 'CP1252'])('a .cpg of %j is Latin-1', async (label) => {
  const files = await editFile(await writeFiles('.shp', { attributes: { owner: 'Caf#' } }), '.dbf', (bytes) =>
    replaceBytes(bytes, 'Caf#', iconv.encode('Café', 'latin1')),
  );
  expect(await readOwner(await editFile(files, '.cpg', () => label))).toBe('Café');
});

test('a character that the writer cut in half is dropped', async () => {
  const files = await writeFiles('.shp', { attributes: { owner: `${'村'.repeat(10)}##` } });
  expect(await readOwner(await editFile(files, '.dbf', (bytes) => replaceBytes(bytes, '##', [0xe6, 0x9d])))).toBe(
    '村'.repeat(10),
  );
});

test('a date of zeros and a number of asterisks are null', async () => {
  const files = await writeFiles('.shp', {
    attributes: { issued: '2021-03-01', code: 123456789 },
    columns: [{ name: 'issued', type: 'date' }],
  });
  const [{ attributes }] = await readFeatures(
    await editFile(files, '.dbf', (bytes) => replaceBytes(bytes, '20210301123456789', '00000000*********')),
  );
  expect(Object.keys(attributes)).toEqual(['area_m2', 'area_mu', 'grid_m2']);
});

test('the .shx locates a shape that an editor appended', async () => {
  const [shp, shx, dbf, ...others] = await writeFiles('.shp');
  const [newShp] = await writeFiles('.shp', { features: [{ polygon: createHouse().slice(0, 1), attributes: {} }] });
  const [index] = await editFile([shx], '.shx', (bytes) => {
    bytes.writeUInt32BE(shp.size / 2, 100);
    return bytes;
  });
  const features = await readFeatures([new File([shp, newShp.slice(100)], shp.name), index, dbf, ...others]);
  expect(features.map(({ polygon }) => Math.round(getArea(polygon)))).toEqual([80]);
});

test('without a .prj the CRS is reported as a guess, and without a .dbf the file is refused', async () => {
  const files = await writeFiles('.shp');
  const warnings = [];
  await readFeatures(omitFile(files, '.prj'), { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toMatchObject([
    { code: 'vector.assumedCrs', parameters: { crsName: UTM_IMAGE.placement.crs.name } },
  ]);
  await expect(readFeatures(omitFile(files, '.dbf'))).rejects.toMatchObject({ code: 'shapefile.missingDbf' });
});

test('a zip made on Chinese Windows gives its layer’s name', async () => {
  const zip = await zipFiles((await writeFiles('.shp')).map((file) => [`dir/${file.name.toUpperCase()}`, file]));
  const latin1 = Buffer.from(await zip.arrayBuffer()).toString('latin1');
  const bytes = Buffer.from(
    latin1.replaceAll('LABELS', Buffer.from(iconv.encode('宅基地', 'gbk')).toString('latin1')),
    'latin1',
  );
  const [layer] = (await readVector([createFile(bytes, 'a.zip')])).layers;
  expect([layer.name, layer.features[0].attributes.宅基地面积]).toEqual(['宅基地', 120.5]);
});

test.each([
  [600e6, 'zip.tooLarge'],
  [10, 'zip.invalid'],
])('a zip that declares %d bytes is refused with %s', async (size, code) => {
  const bytes = Buffer.from(await (await zipFiles([['a.geojson', new Blob([' '.repeat(1e5)])]])).arrayBuffer());
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  await expect(readVector([createFile(bytes, 'a.zip')])).rejects.toMatchObject({ code });
});

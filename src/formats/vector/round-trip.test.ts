import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lookUpEpsgCode } from '../../geo/geokeys.ts';
import {
  ATTRIBUTES,
  createHouse,
  listVertices,
  readFeatures,
  readVector,
  UTM_IMAGE,
  writeFiles,
  writeText,
  XIAN80_IMAGE,
  ZONED_IMAGE,
} from './vector.fixture.ts';

describe.each([['.gpkg'], ['.shp'], ['.shp', 'gbk'], ['.geojson'], ['.kml']])('%s %s', (extension, encoding) => {
  const roundTrip = async (options) =>
    readFeatures(await writeFiles(extension, { encoding, ...options }), { image: options.image ?? UTM_IMAGE });

  test.each([UTM_IMAGE, ZONED_IMAGE])('keeps coordinates to 0.1 mm, and text: %#', async (image) => {
    const [{ polygon, attributes }] = await roundTrip({ image });
    expect(listVertices(polygon)).toEqual(listVertices(createHouse(image)));
    expect(attributes).toMatchObject(ATTRIBUTES);
  });

  test('keeps long integers, dates, nulls and awkward field names', async () => {
    const rows = [
      JSON.parse(
        '{"unit":"420100001002003001","village":420106001002,"issued":"2021-03-01","address":"1 Lane","label":"A","open":"yes","fid":"x","name":"n","__proto__":"constructor"}',
      ),
      { unit: 5, tiny: 1e-20, third: 1 / 3 },
    ];
    const features = rows.map((attributes, i) => ({ attributes, polygon: createHouse(UTM_IMAGE, 120 * i) }));
    const columns = [
      { name: 'unit', type: 'integer' },
      { name: 'issued', type: 'date' },
    ];
    const actual = (await roundTrip({ features, columns })).map(({ attributes }) =>
      Object.entries(attributes)
        .filter(([name]) => !/_m[2u]$/.test(name))
        .map(([name, value]) => [name, name === 'unit' ? String(value) : value])
        .sort(),
    );
    expect(actual).toEqual(rows.map((row) => Object.entries({ ...row, unit: String(row.unit) }).sort()));
  });

  test('keeps a multipart feature as one, with the sum of its areas', async () => {
    const features = [0, 120].map((x) => ({
      polygon: createHouse(UTM_IMAGE, x),
      attributes: { permit: 120 },
      group: 4,
    }));
    const parts = await roundTrip({ features });
    expect(parts.map(({ polygon, group, attributes }) => [polygon.length, group, attributes.area_m2])).toEqual([
      [2, 0, 158.13],
      [2, 0, 158.13],
    ]);
  });

  test('any text is either kept or refused with its field’s name', async () => {
    const text = fc.string({ unit: 'binary', minLength: 1, maxLength: 8 }).map((value) => `<${value}>`);
    const property = fc.asyncProperty(
      fc.oneof(
        text,
        fc.string().map((value) => `<${value}\r\n>`),
      ),
      async (note) => {
        const outcome = await roundTrip({ attributes: { note } }).then(
          ([{ attributes }]) => attributes.note,
          (error) => error.parameters.fieldName,
        );
        expect([note, 'note']).toContain(outcome);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 15, examples: [['a\0b'], ['a\u0001b']] });
  });
});

test.each(['.gpkg', '.shp', '.geojson'])(
  '%s keeps the type of a long integer, and an all-null column',
  async (extension) => {
    const columns = [
      { name: 'unit', type: 'integer' },
      { name: 'empty', type: 'text' },
    ];
    const files = await writeFiles(extension, { columns, attributes: { unit: '420100001002003001' } });
    expect((await readVector(files)).layers[0].columns.slice(0, 2)).toEqual(columns);
  },
);

test('parts that share a wall are written as one valid polygon', async () => {
  const features = [10, 110].map((x) => ({ polygon: createHouse(UTM_IMAGE, x), attributes: {}, group: 0 }));
  const [{ geometry, properties }] = JSON.parse(await writeText('.geojson', { features })).features;
  expect([geometry.type, geometry.coordinates.length, properties.area_m2]).toEqual(['Polygon', 3, 158.13]);
});

test('eastings with a zone number that the CRS lacks are refused', async () => {
  const features = [{ polygon: createHouse(ZONED_IMAGE), attributes: {} }];
  await expect(writeFiles('.csv', { features })).rejects.toMatchObject({ code: 'vector.outsideSourceCrs' });
});

test('another program’s area_m2 is kept under another name', async () => {
  const { properties } = JSON.parse(await writeText('.geojson', { attributes: { area_m2: 200 } })).features[0];
  expect(properties).toEqual({ source_area_m2: 200, area_m2: 79.06, area_mu: 0.1186 });
});

describe('an older datum', () => {
  const image = XIAN80_IMAGE;

  test('is never shifted by a guess', async () => {
    expect(JSON.parse(await writeText('.geojson', { image })).crs.properties.name).toBe('urn:ogc:def:crs:EPSG::2342');
    await expect(writeFiles('.kml', { image })).rejects.toThrow('datum');
    await expect(readFeatures(await writeFiles('.geojson'), { image })).rejects.toThrow('datum');
  });

  test('changes zone without a shift, and goes to WGS 84 and back with one', async () => {
    const [zoned] = await readFeatures(await writeFiles('.gpkg', { image, crs: lookUpEpsgCode(2331) }), { image });
    expect(listVertices(zoned.polygon)).toEqual(listVertices(createHouse(image)));
    const shift = [100, -50, 20];
    const files = await writeFiles('.kml', { image, shift });
    const [{ polygon }] = await readFeatures(files, { image, shift });
    expect(polygon[0].flat().sort()).toEqual(
      createHouse(image)[0]
        .flat()
        .sort()
        .map((value) => expect.closeTo(value, 2)),
    );
    await expect(readFeatures(files, { image, shift: [0, 0, 0] })).rejects.toMatchObject({ code: 'vector.offImage' });
  });
});

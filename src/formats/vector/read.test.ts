import { expect, test } from 'vitest';
import { createRectangle, getArea, mapPoints, toClosedRings } from '../../geometry/polygon.ts';
import { writeMask } from '../mask/write.ts';
import { createFile, createHouse, listVertices, readFeatures, UTM_IMAGE, writeText } from './vector.fixture.ts';

const createPolygonIn = (code, change = (point) => point) => ({
  type: 'Polygon',
  crs: { properties: { name: `EPSG:${code}` } },
  coordinates: toClosedRings(mapPoints(createHouse(), change)),
});
const createDegreeSquare = (x, y) => ({
  type: 'Polygon',
  coordinates: toClosedRings([createRectangle(x, y, 0.1, 0.1)]),
});

test('reads GeoJSON as programs save it', async () => {
  const text = await writeText('.geojson');
  const [feature] = JSON.parse(text).features;
  const { coordinates } = feature.geometry;
  const otherFeatures = [null, { type: 'Point', coordinates: [0, 0] }].map((geometry) => ({
    type: 'Feature',
    geometry,
  }));
  const variants = [
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    feature,
    { type: 'MultiPolygon', coordinates: [coordinates.map((ring) => ring.map((point) => [...point, 2300]))] },
    { type: 'Polygon', coordinates: coordinates.map((ring) => ring.slice(0, -1)) },
    { type: 'FeatureCollection', features: [...otherFeatures, feature] },
    createPolygonIn(32647),
  ];
  for (const variant of variants) {
    const features = await readFeatures([createFile(variant)]);
    expect(features.map(({ polygon }) => listVertices(polygon))).toEqual([listVertices(createHouse())]);
  }
});

test('a GeoJSON feature’s id becomes a field, and nested values become text', async () => {
  const { crs, ...geometry } = createPolygonIn(32647);
  const feature = { type: 'Feature', id: 'B-17', crs, geometry, properties: { tags: ['a'], none: null } };
  expect((await readFeatures([createFile(feature)]))[0].attributes).toEqual({ id: 'B-17', tags: '["a"]' });
});

test('reports what it repaired or skipped, and keeps a repaired polygon as one feature', async () => {
  const shapes = [
    {
      label: 'building',
      shape_type: 'rectangle',
      points: [
        [5, 5],
        [55, 45],
      ],
    },
    {
      label: 'building',
      points: [
        [60, 60],
        [100, 100],
        [100, 60],
        [60, 100],
      ],
    },
    {
      label: 'building',
      points: [
        [900, 0],
        [950, 0],
        [950, 50],
      ],
    },
    {
      label: 'building',
      shape_type: 'line',
      points: [
        [0, 0],
        [9, 9],
      ],
    },
  ];
  const codes = [];
  const features = await readFeatures([createFile({ shapes, imageWidth: 150, imageHeight: 150 }, 'a.json')], {
    onWarning: ({ code }) => codes.push(code),
  });
  expect(features.map(({ polygon, group }) => [Math.round(getArea(polygon)), group])).toEqual([
    [80, undefined],
    [16, 0],
    [16, 0],
  ]);
  expect(codes).toEqual(['vector.skippedNonPolygons', 'vector.skippedOffImage', 'vector.repaired']);
});

test('a GeoTIFF mask reads back as its buildings', async () => {
  const mask = await writeMask(
    UTM_IMAGE,
    [{ polygon: createHouse(), attributes: { class: 'shell' } }],
    ['building', 'shell'],
  );
  const features = await readFeatures([new File([mask], 'mask.tif')]);
  expect(features.map(({ polygon, attributes }) => [listVertices(polygon), attributes])).toEqual([
    [listVertices(createHouse()), { value: 2 }],
  ]);
});

test.each([
  ['{"type": "FeatureColl', 'geojson.invalidJson'],
  [{ geometryType: 'esriGeometryPolygon', features: [] }, 'geojson.otherFormat'],
  [{ info: { description: 'ISAT' }, objects: [] }, 'geojson.otherFormat'],
  [[1, 2], 'geojson.notGeoJson'],
  [{ type: 'Polygon', coordinates: [[[1, 'x']]] }, 'vector.invalidGeometry'],
  [{ type: 'Polygon', coordinates: toClosedRings(createHouse()) }, 'vector.notLonLat'],
  [createDegreeSquare(28.5, 98.9), 'vector.latitudeFirst'],
  [{ type: 'Polygon', crs: { properties: { name: 'Mars' } }, coordinates: [] }, 'vector.unknownCrs'],
  [Uint8Array.of(0x22, 0xd5, 0xc5, 0x22), 'text.invalidBytes'],
  ['<kml><Placemark></kml>', 'kml.invalidXml', 'a.kml'],
  ['<svg/>', 'kml.notKml', 'a.kml'],
  ['not a database', 'geopackage.invalid', 'a.gpkg'],
  ['not a zip', 'zip.invalid', 'a.zip'],
  ['', 'vector.emptyFile', 'a.gpkg'],
  ['text', 'shapefile.missingShp', 'a.dbf'],
])('refuses with the cause: %#', async (content, code, name) => {
  await expect(readFeatures([createFile(content, name)])).rejects.toMatchObject({ code });
});

test('the error for a distant layer gives the distance', async () => {
  const cause = { code: 'vector.distanceFromImage', parameters: { kilometres: 56 } };
  await expect(readFeatures([createFile(createDegreeSquare(99, 28))])).rejects.toMatchObject({ parameters: { cause } });
});

test.each([
  [createPolygonIn(32647, ([x, y]) => [y, x]), { isSwapped: true }, { axisOrder: 'yx' }],
  [createPolygonIn(32647, ([x, y]) => [x + 33e6, y]), { zonePrefix: 'remove' }, { zonePrefix: 'remove' }],
  [createPolygonIn(32648), { crsName: 'EPSG:32647' }, { fileCrs: UTM_IMAGE.placement.crs }],
])('the error for a misplaced layer names the option that places it: %#', async (content, parameters, options) => {
  await expect(readFeatures([createFile(content)])).rejects.toMatchObject({
    code: 'vector.offImage',
    parameters: { cause: { parameters } },
  });
  expect(listVertices((await readFeatures([createFile(content)], options))[0].polygon)).toEqual(
    listVertices(createHouse()),
  );
});

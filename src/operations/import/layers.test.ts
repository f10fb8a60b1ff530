import { expect, test } from 'vitest';
import { GEOPACKAGE } from '../../formats/geopackage/format.ts';
import { writeMask } from '../../formats/mask/write.ts';
import {
  createFile,
  createHouse,
  UTM_IMAGE as image,
  listVertices,
  writeFiles,
} from '../../formats/vector/vector.fixture.ts';
import { writeVector } from '../../formats/vector/write.ts';
import { mapPoints, toClosedRings } from '../../geometry/polygon.ts';
import { History } from '../../survey/history.ts';
import { Survey } from '../../survey/survey.ts';
import { createImportEdit } from './commit.ts';
import { findMasks } from './find-masks.ts';
import { importLayers } from './layers.ts';
import { createImportPreviewer } from './preview.ts';

/** `attributesByLayer` has the attributes of each layer's features. */
async function createGeoPackage(attributesByLayer) {
  const layers = Object.entries(attributesByLayer).map(([name, rows]) => ({
    name,
    features: rows.map((attributes, i) => ({ attributes, polygon: createHouse(image, 110 * i) })),
  }));
  const [{ content }] = await writeVector({ crs: image.placement.crs, layers }, GEOPACKAGE);
  return [new File([content], 'a.gpkg')];
}

const listLayerNames = async (options) => (await importLayers(options)).layers.map(({ name }) => name);

test('a role selects a layer by its name, with its homesteads, and a conversion takes all', async () => {
  const files = await createGeoPackage({ parcels: [{}], buildings: [{}], yards: [{ class: 'homestead' }] });
  expect(await listLayerNames({ files })).toEqual(['parcels', 'buildings', 'yards']);
  expect(await listLayerNames({ files, role: 'buildings' })).toEqual(['buildings', 'yards']);
  expect(await listLayerNames({ files, role: 'homesteads' })).toEqual(['yards']);
  expect(await listLayerNames({ files, role: 'reference', layerNames: ['*'] })).toEqual([
    'parcels',
    'buildings',
    'yards',
  ]);
  expect(await listLayerNames({ files, role: 'reference' })).toEqual(['parcels']);
  expect(await listLayerNames({ files, role: 'buildings', layerNames: ['PARCELS'] })).toEqual(['parcels']);
});

test('layers that no name decides between are refused, with the choices', async () => {
  const files = await createGeoPackage({ a: [{}], b: [{}] });
  const parameters = { availableNames: 'a, b' };
  await expect(importLayers({ files, role: 'buildings' })).rejects.toMatchObject({
    code: 'import.ambiguousLayer',
    parameters,
  });
  await expect(importLayers({ files, layerNames: ['a', 'c'] })).rejects.toMatchObject({
    code: 'import.unknownLayer',
    parameters,
  });
});

test('takes classes from a chosen field, and keeps the chosen ones', async () => {
  const files = await createGeoPackage({ a: [{ type: 'house', class: 'A' }, { type: 'tree' }] });
  const { layers } = await importLayers({ files, classField: 'type', classNames: ['house'] });
  expect(layers[0].features).toMatchObject([{ attributes: { class: 'house', source_class: 'A', type: 'house' } }]);
  await expect(importLayers({ files, classField: 'kind' })).rejects.toMatchObject({ code: 'import.unknownField' });
});

test('a file without a polygon is an error, but an empty list of buildings is not', async () => {
  const empty = [createFile({ type: 'FeatureCollection', features: [] })];
  const points = [createFile({ type: 'Point', coordinates: [0, 0] })];
  await expect(importLayers({ files: points, role: 'buildings' })).rejects.toMatchObject({ code: 'import.noPolygons' });
  await expect(importLayers({ files: empty })).rejects.toMatchObject({ code: 'import.noFeatures' });
  expect(await importLayers({ files: empty, role: 'buildings' })).toMatchObject({
    layers: [],
    warnings: [{ code: 'import.noFeatures' }],
  });
});

test('a preview shows its guesses of role, CRS, axis order and zone prefix, and a choice overrides them', async () => {
  const coordinates = toClosedRings(mapPoints(createHouse(), ([x, y]) => [y, x + 33e6]));
  const previewImport = createImportPreviewer([createFile({ type: 'Polygon', coordinates }, '宗地.geojson')], image);
  const { choices, result, isCrsGuessed } = await previewImport({});
  expect(choices).toMatchObject({
    role: 'reference',
    fileCrs: image.placement.crs,
    axisOrder: 'yx',
    zonePrefix: 'remove',
  });
  expect([isCrsGuessed, listVertices(result.layers[0].features[0].polygon)]).toEqual([
    true,
    listVertices(createHouse()),
  ]);
  expect((await previewImport({ ...choices, axisOrder: 'xy' })).error.code).toBe('vector.offImage');
});

test('a Shapefile without a .prj is previewed with a guessed CRS and its first rows', async () => {
  const files = (await writeFiles('.shp')).filter(({ name }) => !name.endsWith('.prj'));
  const { crsName, isCrsGuessed, firstRows } = await createImportPreviewer(files, image)({});
  expect([crsName, isCrsGuessed, firstRows[0].slice(0, 3)]).toEqual(['EPSG:32647', true, ['7', 'building', '张三']]);
});

test('a mask is added beside existing shapes, as one undo step', async () => {
  const survey = new Survey(image.placement.crsToGround);
  const history = new History(survey, () => {});
  const commit = async (files, options) =>
    history.commit(createImportEdit(survey, await createImportPreviewer(files, image)({}), options));
  await commit(await writeFiles('.gpkg'), {});
  const mask = new File(
    [await writeMask(image, [{ polygon: createHouse(image, 150), attributes: { class: 'b' } }], ['a', 'b'])],
    'm.tif',
  );
  expect(await findMasks([mask])).toEqual(['m.tif']);
  await commit([mask], { marksReviewed: true });
  expect([
    survey
      .listShown('buildings')
      .map(({ className }) => className)
      .sort(),
    survey.settings.reviewed.length,
  ]).toEqual([['building', 'building'], 1]);
  history.undo();
  expect([survey.buildingCount, survey.settings.reviewed]).toEqual([1, []]);
});

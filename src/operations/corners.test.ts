import { expect, test } from 'vitest';
import { createReprojection } from '../geo/crs.ts';
import { parseCrs } from '../geo/crs-text.ts';
import { reportAccuracy } from './accuracy.ts';
import { exportCornerTable } from './corners.ts';
import { createBuilding, createHomestead, createSource, ORIGIN } from './deliverables.fixture.ts';
import { exportFeatures } from './export.ts';
import { transformFeatures } from './metric-frame.ts';

async function readCorners(source, options = {}) {
  const { file, warnings } = await exportCornerTable({ source, fileName: 'corners.csv', ...options });
  const rows = (await file.text()).trim().split('\n').slice(1);
  return { rows: rows.map((row) => row.split(',')), warnings };
}

function reprojectSource({ crs, layers: [layer] }, crsName) {
  const features = transformFeatures(layer.features, createReprojection(crs, parseCrs(crsName)));
  return { crs: parseCrs(crsName), layers: [{ ...layer, features }] };
}

test('corners run clockwise from the north-west, with X as northing and one name for a shared corner', async () => {
  const source = createSource(
    createHomestead(0, 0, 20, 15),
    createHomestead(20.001, 0, 10, 15),
    createBuilding(2, 2, 5, 5),
  );
  const { rows } = await readCorners(source);
  expect(rows.map((row) => row.slice(0, 5).join(' '))).toEqual([
    'J1 3152415 491200 20 1',
    'J2 3152415 491220 15 1',
    'J3 3152400 491220 20 1',
    'J4 3152400 491200 15 1',
    'J2 3152415 491220 10 2',
    'J5 3152415 491230.001 15 2',
    'J6 3152400 491230.001 10 2',
    'J3 3152400 491220 15 2',
  ]);
});

test.each([
  ['EPSG:3857', 'EPSG:32647'],
  ['EPSG:4326', 'EPSG:32647'],
  ['EPSG:4490', 'EPSG:4542'],
  ['EPSG:4542', 'EPSG:4542'],
])('a source in %s gives a corner table and a DXF in the true metres of %s', async (crsName, gridName) => {
  const source = reprojectSource(createSource(createBuilding(0, 0, 10.76, 6)), crsName);
  const { rows, warnings } = await readCorners(source);
  expect(rows[0].slice(3)).toEqual(['10.76', '1', gridName]);
  expect(warnings).toHaveLength(crsName === gridName ? 0 : 1);
  const { files } = await exportFeatures({ source, fileName: 'a.dxf' });
  const polyline = (await files[0].text()).split('AcDbPolyline')[1];
  const eastings = [...polyline.matchAll(/^\s*10\r?\n(.*)/gm)].slice(0, 4).map((match) => Number(match[1]));
  expect(Math.max(...eastings) - Math.min(...eastings)).toBeCloseTo(10.76, 1);
});

test('a chosen grid that is not true to scale is refused', async () => {
  const result = readCorners(createSource(createBuilding(0, 0, 10, 6)), { crs: parseCrs('EPSG:3857') });
  await expect(result).rejects.toMatchObject({ code: 'grid.notTrueToScale' });
});

test('the RMSE leaves out check points that are far from a corner or were snapped to', async () => {
  const positions = [
    [-0.3, -0.4],
    [10, 5.9],
    [10, 0],
    [50, 50],
  ];
  const points = positions.map(([x, y], index) => ({ name: `<P${index}>`, at: [ORIGIN[0] + x, ORIGIN[1] + y] }));
  const { accuracy, html } = await reportAccuracy({
    source: createSource(createBuilding(0, 0, 10, 6)),
    points,
    title: 'A',
  });
  expect(accuracy.residuals.map(({ status }) => status)).toEqual(['measured', 'measured', 'coincident', 'unmatched']);
  expect(accuracy.rmse.distance).toBeCloseTo(Math.sqrt((0.25 + 0.01) / 2), 6);
  expect(html).toContain(
    '<th>&lt;P0&gt;</th><td>3152399.600</td><td>491199.700</td><td>0.400</td><td>0.300</td><td>0.500</td>',
  );
});

import { expect, test } from 'vitest';
import { lookUpEpsgCode } from '../../geo/geokeys.ts';
import { createGeodesicAreaMeasure } from '../../geo/measure.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { createGroundAreaMeasure } from './ground-area.ts';

test.each([
  [32647, 210_432, 3_152_399, 60],
  [3857, 1_234_499, 8_765_501, 150],
  [4326, 114.30499, -60.50501, 0.001],
  [2263, 987_654, 201_234, 200],
])('the interpolated area in EPSG:%d is within 1e-6 of the geodesic area', (code, x, y, side) => {
  const crs = lookUpEpsgCode(code);
  const polygon = [createRectangle(x, y, side, side)];
  expect(Math.abs(createGroundAreaMeasure(crs)(polygon) / createGeodesicAreaMeasure(crs)(polygon) - 1)).toBeLessThan(
    1e-6,
  );
});

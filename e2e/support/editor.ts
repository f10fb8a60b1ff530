import { createRectangle, getArea, toClosedRings } from '../../src/geometry/polygon.ts';
import { generateVillage, PIXEL_TO_CRS } from '../../src/sample/village.ts';
import { isTombstone } from '../../src/survey/shape.ts';
import { expect } from './test.ts';

/** An image of 128 × 64 m. Positions on it are written as “x y, x y”, in metres from its lower left corner. */
export const { pixels } = generateVillage(1280, 640);

const ORIGIN = [PIXEL_TO_CRS[0], PIXEL_TO_CRS[3] - 64];
const toCrs = ([x, y]) => [ORIGIN[0] + x, ORIGIN[1] + y];

export const parsePositions = (text) => text.split(',').map((pair) => toCrs(pair.trim().split(' ').map(Number)));

/** Each box is `[x, y, width, height, properties?]`. */
export const createGeoJson = (...boxes) =>
  JSON.stringify({
    type: 'FeatureCollection',
    crs: { properties: { name: 'EPSG:32647' } },
    features: boxes.map(([x, y, width, height, properties]) => ({
      type: 'Feature',
      properties,
      geometry: { type: 'Polygon', coordinates: toClosedRings([createRectangle(x, y, width, height).map(toCrs)]) },
    })),
  });

/** Opens the image, and imports `boxes` as buildings. */
export async function openWithBuildings({ app, save }, ...boxes) {
  await app.open(await save('village.tif', pixels));
  if (boxes.length === 0) return;
  await app.choose(await save('start.geojson', createGeoJson(...boxes)));
  await app.button('Import').click();
  await app.button('Dismiss').click();
}

/** The layer's shapes without tombstones, with `corners` in metres from the image's lower left corner. */
export async function readShapes(app, layer = 'buildings') {
  const { shapes } = await app.getProject();
  return shapes
    .filter((shape) => shape.layer === layer && !isTombstone(shape))
    .map((shape) => ({
      ...shape,
      area: getArea(shape.polygon),
      corners: shape.polygon.flat().map(([x, y]) => [x - ORIGIN[0], y - ORIGIN[1]]),
    }));
}

/** Compares corners in any order. The default `tolerance` allows for one screen pixel, about 0.12 m. */
export function expectCorners({ corners }, text, tolerance = 0.2) {
  const expected = parsePositions(text).map(([x, y]) => [x - ORIGIN[0], y - ORIGIN[1]]);
  const missing = expected.filter(
    ([x, y]) => !corners.some((corner) => Math.hypot(corner[0] - x, corner[1] - y) < tolerance),
  );
  expect({ missing, count: corners.length }, JSON.stringify(corners)).toEqual({ missing: [], count: expected.length });
}

import { parseCrs } from '../geo/crs-text.ts';
import { createRectangle } from '../geometry/polygon.ts';

export const ORIGIN = [491_200, 3_152_400];

/** Ring coordinates are metres from `ORIGIN`. */
export const createFeature = (ring, attributes = {}) => ({
  polygon: [ring.map(([x, y]) => [ORIGIN[0] + x, ORIGIN[1] + y])],
  attributes,
});

export const createBuilding = (x, y, width, height, attributes = {}) =>
  createFeature(createRectangle(x, y, width, height), attributes);

export const createHomestead = (x, y, width, height, attributes = {}) =>
  createBuilding(x, y, width, height, { class: 'homestead', ...attributes });

export const createSource = (...features) => ({ crs: parseCrs('EPSG:32647'), layers: [{ name: 'shapes', features }] });

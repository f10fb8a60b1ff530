import { lookUpEpsgCode } from '../geo/geokeys.ts';
import { createGeoreference } from '../geo/georeference.ts';
import { createPixels } from '../platform/pixels.ts';
import { PIXEL_TO_CRS } from '../sample/village.ts';
import { createMemoryLevel } from './level.ts';
import { buildPyramid } from './pyramid.ts';

/** `getColour` returns RGB, or undefined for a pixel without data. */
export function generatePixels(width, height, getColour) {
  const pixels = createPixels(width, height);
  for (let i = 0; i < width * height; i++) {
    const colour = getColour(i % width, Math.floor(i / width));
    if (colour) pixels.data.set([...colour, 255], i * 4);
  }
  return pixels;
}

export function createOrthophoto(pixels, pixelToCrs = PIXEL_TO_CRS, epsg = 32647) {
  return {
    ...buildPyramid(createMemoryLevel(pixels)),
    name: 'test.tif',
    placement: createGeoreference(pixels, pixelToCrs, lookUpEpsgCode(epsg)),
  };
}

export const getPixel = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];

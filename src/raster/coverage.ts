import { composeAffines, createScaling, transformRings } from '../geo/affine.ts';
import { traceMaskRegions } from '../geometry/mask-polygons.ts';
import type { Polygon } from '../geometry/polygon.ts';
import { getPixelWords } from '../platform/pixels.ts';
import type { Orthophoto } from './orthophoto.ts';
import { readThumbnail } from './thumbnail.ts';

/** Approximate outline of the pixels with data, in the image's CRS. */
export async function computeCoverage(image: Orthophoto): Promise<Polygon[]> {
  const pixels = await readThumbnail(image.raster);
  const toCrs = composeAffines(
    createScaling(image.width / pixels.width, image.height / pixels.height),
    image.placement.pixelToCrs,
  );
  return traceMaskRegions({ ...pixels, data: getPixelWords(pixels).map((word) => Number(word !== 0)) }).map(
    ({ polygon }) => transformRings(toCrs, polygon),
  );
}

import { type Affine, composeAffines, createScaling, transformRings } from '../geo/affine.ts';
import type { Polygon } from '../geometry/polygon.ts';
import type { Pixels } from '../platform/pixels.ts';
import { createSeededRandom } from '../platform/random.ts';
import { encodeGeoTiff } from '../raster/tiff/writing/plain.ts';
import { layOutVillage } from './layout.ts';
import { SAMPLE_NAME } from './name.ts';
import { type RenderedVillage, renderVillage } from './render.ts';

/** A fictitious location in UTM zone 47N. */
const EPSG = 32647;
const METRES_PER_PIXEL = 0.1;
export const PIXEL_TO_CRS: Affine = [491200, METRES_PER_PIXEL, 0, 3152400, 0, -METRES_PER_PIXEL];

/** A synthetic village, with the ground truth of its buildings and shadows. */
export interface Village extends RenderedVillage {
  /** Outlines in the CRS. */
  readonly buildings: readonly Polygon[];
}

export function generateVillage(width = 2048, height = 1280, seed = 1): Village {
  const random = createSeededRandom(seed);
  const layout = layOutVillage(width * METRES_PER_PIXEL, height * METRES_PER_PIXEL, random);
  const toCrs = composeAffines(createScaling(1 / METRES_PER_PIXEL), PIXEL_TO_CRS);
  return {
    ...renderVillage(layout, width, height, METRES_PER_PIXEL, random),
    buildings: layout.houses.map(({ outline }) => transformRings(toCrs, [outline])),
  };
}

/** Encodes `pixels` as an uncompressed GeoTIFF with the village's georeference. */
export function createVillageFile(pixels: Pixels): File {
  return new File(encodeGeoTiff(pixels, PIXEL_TO_CRS, EPSG), SAMPLE_NAME, { type: 'image/tiff' });
}

import { createScaling, getAxisScales, transformRings } from '../geo/affine.ts';
import { type Georeference, getPixelToGround } from '../geo/georeference.ts';
import { createRectangle } from '../geometry/polygon.ts';
import type { Size } from './rect.ts';
import type { Grid } from './window.ts';

/** Metadata of an orthophoto. It is structured-cloneable. */
export interface ImageInfo extends Size {
  readonly name: string;
  readonly placement: Georeference;
  /** From 1 to 8, for a single JPEG. Its pixels are always read as stored. */
  readonly exifOrientation?: number;
}

/** Ground width and height of a pixel. */
export const getMetresPerPixel = ({ placement }: ImageInfo) => getAxisScales(getPixelToGround(placement));

/** The image's corners in its CRS. */
export const getFootprint = ({ width, height, placement }: ImageInfo) =>
  transformRings(placement.pixelToCrs, [createRectangle(0, 0, width, height)])[0];

/** A grid over the whole image, aligned with its rows, whose pixels are ground squares of side `metres`. */
export function createGroundGrid(image: ImageInfo, metres: number): Grid {
  const [pixelWidth, pixelHeight] = getMetresPerPixel(image);
  return {
    width: Math.ceil((image.width * pixelWidth) / metres),
    height: Math.ceil((image.height * pixelHeight) / metres),
    toImage: createScaling(metres / pixelWidth, metres / pixelHeight),
  };
}

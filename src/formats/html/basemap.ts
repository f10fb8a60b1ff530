import { encodeJpeg } from '#platform/codecs';
import { composeAffines, invertAffine } from '../../geo/affine.ts';
import type { Bounds, Point } from '../../geometry/polygon.ts';
import { getPixelWords, type Pixels } from '../../platform/pixels.ts';
import { getMetresPerPixel, type ImageInfo } from '../../raster/image-info.ts';
import type { Grid } from '../../raster/window.ts';
import { createJpegDataUrl } from './page.tsx';

interface BasemapSource {
  readonly image: ImageInfo;
  readImage(grid: Grid): Promise<Pixels>;
  /** From the map's metres to the image's CRS. */
  toCrs(metres: Point): Point;
}

const JPEG_QUALITY = 0.8;
const OPAQUE_WHITE = 0xffffffff;

/** The image within `bounds` as a data URL, with at most `maxSize` pixels a side and no finer than the image. */
export async function renderBasemap(
  { image, readImage, toCrs }: BasemapSource,
  bounds: Bounds,
  maxSize: number,
): Promise<string> {
  const { minX, minY, maxX, maxY } = bounds;
  const sides = [maxX - minX, maxY - minY];
  const metresPerPixel = Math.max(Math.max(...sides) / maxSize, Math.min(...getMetresPerPixel(image)));
  const [width, height] = sides.map((side) => Math.ceil(side / metresPerPixel));
  const [[x, y], right, below] = [toCrs([minX, maxY]), toCrs([maxX, maxY]), toCrs([minX, minY])];
  const toImage = composeAffines(
    [x, (right[0] - x) / width, (below[0] - x) / height, y, (right[1] - y) / width, (below[1] - y) / height],
    invertAffine(image.placement.pixelToCrs),
  );
  const pixels = await readImage({ width, height, toImage });
  // Nodata prints white, which takes no ink.
  getPixelWords(pixels).set(getPixelWords(pixels).map((word) => word || OPAQUE_WHITE));
  return createJpegDataUrl(await encodeJpeg(pixels, JPEG_QUALITY));
}

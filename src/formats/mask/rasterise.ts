import { composeAffines, invertAffine, transformRings } from '../../geo/affine.ts';
import { createRectangle, getBounds, type Polygon } from '../../geometry/polygon.ts';
import { indexShapes } from '../../geometry/polygon-index.ts';
import { createMask, fillPolygon, type Mask } from '../../geometry/rasterise.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Grid } from '../../raster/window.ts';
import { type Feature, getClassName } from '../../survey/shape.ts';
import { VOID } from '../voc/palette.ts';

/** Returns a function that rasterises `shapes`, which are in the image's CRS, on a grid. Later shapes overwrite earlier ones. */
export function createShapeRasteriser(image: ImageInfo, shapes: readonly { polygon: Polygon; value: number }[]) {
  const findShapes = indexShapes(shapes);
  return ({ width, height, toImage }: Grid): Mask => {
    const toCrs = composeAffines(toImage, image.placement.pixelToCrs);
    const [mask, toGrid] = [createMask(width, height), invertAffine(toCrs)];
    for (const { polygon, value } of findShapes(
      getBounds(transformRings(toCrs, [createRectangle(0, 0, width, height)])[0]),
    )) {
      fillPolygon(mask, transformRings(toGrid, polygon), value);
    }
    return mask;
  };
}

/** A building's value is its class's index in `classes` plus 1, or 1 if it is not listed. `unknown` polygons are void. */
export function createClassRasteriser(
  image: ImageInfo,
  features: readonly Feature[],
  classes: readonly string[],
  unknown: readonly Polygon[] = [],
) {
  return createShapeRasteriser(image, [
    ...features.map((feature) => ({ ...feature, value: 1 + Math.max(0, classes.indexOf(getClassName(feature))) })),
    ...unknown.map((polygon) => ({ polygon, value: VOID })),
  ]);
}

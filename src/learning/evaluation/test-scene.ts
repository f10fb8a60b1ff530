import type { TrustedLabels } from '../../formats/dataset/trusted-labels.ts';
import { invertAffine, transformRings } from '../../geo/affine.ts';
import { subtract } from '../../geometry/overlay.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { getFootprint, type ImageInfo } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import type { Orthophoto } from '../../raster/orthophoto.ts';
import { isBuilding } from '../../survey/shape.ts';
import type { TestScene } from './predictors.ts';

/** A scene that is scored only where its labels are trusted. */
export function createTestScene(ref: ImageRef, image: Orthophoto, labels: TrustedLabels): TestScene {
  const { features, trusted, unknown = [] } = labels;
  return {
    ref,
    image,
    truth: features.filter(isBuilding),
    labelledArea: trusted,
    unknown: [...unknown, ...(trusted ? subtractFromFootprint(image, trusted) : [])],
  };
}

/** Polygons are in the image's CRS. */
function subtractFromFootprint(image: ImageInfo, area: readonly Polygon[]): Polygon[] {
  const { crsToGround } = image.placement;
  const [footprint, ...cuts] = [[getFootprint(image)], ...area].map((polygon) => transformRings(crsToGround, polygon));
  return subtract([footprint], cuts).map((polygon) => transformRings(invertAffine(crsToGround), polygon));
}

import { createClassRasteriser } from '../../formats/mask/rasterise.ts';
import { VOID } from '../../formats/voc/palette.ts';
import { IDENTITY, transformRings } from '../../geo/affine.ts';
import { getTotalArea, intersect, repairPolygon } from '../../geometry/overlay.ts';
import { containsPoint, getUnionBounds, type Polygon } from '../../geometry/polygon.ts';
import { indexPolygons } from '../../geometry/polygon-index.ts';
import { getPixelWords } from '../../platform/pixels.ts';
import { getFootprint } from '../../raster/image-info.ts';
import type { Orthophoto } from '../../raster/orthophoto.ts';
import { listGridRects } from '../../raster/rect.ts';
import { cropGrid, readWindow } from '../../raster/window.ts';
import type { Feature } from '../../survey/shape.ts';
import { type Matching, matchShapes } from './matching.ts';
import { type ConfusionMatrix, createConfusionMatrix } from './pixels.ts';

/** An image and its ground truth, in the image's CRS. */
export interface LabelledImage {
  readonly image: Orthophoto;
  readonly truth: readonly Feature[];
  /** Unlabelled areas, which are not scored. */
  readonly unknown?: readonly Polygon[];
}

/** A multipart feature that is wider than this is a dissolved layer, not one building. */
const MAX_MULTIPART_METRES = 60;
const CELL_SIZE = { width: 1024, height: 1024 };

/** One confusion matrix for each cell that has labelled pixels. Counts are at full resolution, without nodata. */
export async function comparePixels(
  { image, truth, unknown }: LabelledImage,
  predictions: readonly Feature[],
  classes: readonly string[],
): Promise<ConfusionMatrix[]> {
  const rasterizeTruth = createClassRasteriser(image, truth, classes, unknown);
  const rasterizePredictions = createClassRasteriser(image, predictions, classes);
  const { width, height } = image;
  const matrices: ConfusionMatrix[] = [];
  for (const cell of listGridRects({ x: 0, y: 0, width, height }, CELL_SIZE)) {
    const size = { width: Math.min(cell.width, width - cell.x), height: Math.min(cell.height, height - cell.y) };
    const grid = cropGrid({ ...size, toImage: IDENTITY }, { ...cell, ...size });
    const actual = rasterizeTruth(grid).data;
    if (actual.every((value) => value === VOID)) continue;
    const words = getPixelWords(await readWindow(image, grid));
    const predicted = rasterizePredictions(grid).data;
    const matrix = createConfusionMatrix(classes.length);
    for (let i = 0; i < words.length; i++) if (words[i] !== 0 && actual[i] !== VOID) matrix[actual[i]][predicted[i]]++;
    matrices.push(matrix);
  }
  return matrices;
}

/** Matches buildings in ground metres, clipped to the image. Those that lie mostly on unlabelled areas are dropped. */
export function matchBuildings(
  { image, truth, unknown = [] }: LabelledImage,
  predictions: readonly Feature[],
): Matching {
  const toGround = (polygon: Polygon) => transformRings(image.placement.crsToGround, polygon);
  const footprint = toGround([getFootprint(image)]);
  const searchUnknown = indexPolygons(unknown.map(toGround));
  const clipToImage = ({ polygon }: Feature) => {
    const parts = repairPolygon(toGround(polygon));
    const isInside = parts.every(([outer]) => outer.every((point) => containsPoint(footprint, point)));
    return (isInside ? parts : intersect(parts, [footprint])).slice(0, 1);
  };
  const isScored = (parts: Polygon[]) => {
    if (parts.length === 0) return false;
    const nearby = searchUnknown(getUnionBounds(parts));
    return nearby.length === 0 || getTotalArea(intersect(parts, nearby)) < getTotalArea(parts) / 2;
  };
  const listShapes = (features: readonly Feature[]) =>
    [...Map.groupBy(features, (feature) => feature.group ?? feature).values()]
      .flatMap((group) => splitDissolved(group.flatMap(clipToImage)))
      .filter(isScored);
  return matchShapes(listShapes(truth), listShapes(predictions));
}

function splitDissolved(parts: Polygon[]): Polygon[][] {
  const { minX, minY, maxX, maxY } = getUnionBounds(parts);
  return Math.max(maxX - minX, maxY - minY) > MAX_MULTIPART_METRES ? parts.map((part) => [part]) : [parts];
}

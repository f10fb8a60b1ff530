import type { TrustedLabels } from '../formats/dataset/trusted-labels.ts';
import { invertAffine, transformRings } from '../geo/affine.ts';
import { getTotalArea, intersect } from '../geometry/overlay.ts';
import { containsPoint, createRectangle, getBounds, getInteriorPoint, type Polygon } from '../geometry/polygon.ts';
import { indexPolygons } from '../geometry/polygon-index.ts';
import { RooftraceError } from '../i18n/error.ts';
import { getFootprint, type ImageInfo } from '../raster/image-info.ts';
import { isBuilding } from '../survey/shape.ts';

const BLOCK_METRES = 40;
const HOLD_OUT_INTERVAL = 5;
const MIN_TRAINING_BUILDINGS = 8;
const MIN_HOLD_OUT_BUILDINGS = 2;
const MIN_HECTARES = 0.4;
/** A hold-out area has about ten buildings, where a smaller gain is sampling noise and can be a loss elsewhere. */
const MIN_ERROR_REDUCTION = 0.1;

/** Whether a tuned model removes enough of its base model's error, 1 − IoU, on the hold-out area. */
export const passesHoldOut = (baseIou: number, tunedIou: number) =>
  tunedIou - baseIou > MIN_ERROR_REDUCTION * (1 - baseIou);

/** Splits the labelled area for fine-tuning. Throws if it is too small to train and test on. */
export function splitLabels(image: ImageInfo, labels: TrustedLabels): Record<'training' | 'holdOut', TrustedLabels> {
  const toGround = transformRings.bind(null, image.placement.crsToGround);
  const toCrs = transformRings.bind(null, invertAffine(image.placement.crsToGround));
  const { training, holdOut } = splitHoldOut(
    (labels.trusted ?? [[getFootprint(image)]]).map(toGround),
    labels.features.filter(isBuilding).map(({ polygon }) => toGround(polygon)),
  );
  const hectares = getTotalArea([...training.polygons, ...holdOut.polygons]) / 1e4;
  if (
    training.buildingCount < MIN_TRAINING_BUILDINGS ||
    holdOut.buildingCount < MIN_HOLD_OUT_BUILDINGS ||
    hectares < MIN_HECTARES
  ) {
    throw new RooftraceError('training.tooFewLabels', {
      count: training.buildingCount + holdOut.buildingCount,
      hectares,
    });
  }
  return {
    training: { ...labels, trusted: training.polygons.map(toCrs) },
    holdOut: { ...labels, trusted: holdOut.polygons.map(toCrs) },
  };
}

/** An area and the number of buildings in it. */
interface SpatialSplit {
  readonly polygons: readonly Polygon[];
  readonly buildingCount: number;
}

/** Divides the labelled area, in metres, into blocks, and holds out a fifth of them, stratified by building count. */
function splitHoldOut(
  trusted: readonly Polygon[],
  roofs: readonly Polygon[],
): { training: SpatialSplit; holdOut: SpatialSplit } {
  const searchTrusted = indexPolygons(trusted);
  const getBlockKey = (x: number, y: number) => `${Math.floor(x / BLOCK_METRES)},${Math.floor(y / BLOCK_METRES)}`;
  const counts = new Map<string, number>();
  for (const [outer] of trusted) {
    const { minX, minY, maxX, maxY } = getBounds(outer);
    for (let y = minY; y < maxY + BLOCK_METRES; y += BLOCK_METRES) {
      for (let x = minX; x < maxX + BLOCK_METRES; x += BLOCK_METRES) counts.set(getBlockKey(x, y), 0);
    }
  }
  for (const point of roofs.map(getInteriorPoint)) {
    const key = getBlockKey(...point);
    if (searchTrusted(getBounds([point])).some((polygon) => containsPoint(polygon, point)))
      counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const blocks = [...counts]
    .map(([key, buildings]) => {
      const [x, y] = key.split(',').map((index) => Number(index) * BLOCK_METRES);
      const square = createRectangle(x, y, BLOCK_METRES, BLOCK_METRES);
      return { buildings, ground: intersect([[square]], searchTrusted(getBounds(square))) };
    })
    .filter(({ ground }) => ground.length > 0)
    .sort((a, b) => b.buildings - a.buildings);
  const [training, holdOut] = [false, true].map((isHoldOut) => {
    const selected = blocks.filter((_, i) => (i % HOLD_OUT_INTERVAL === 1) === isHoldOut);
    return {
      polygons: selected.flatMap(({ ground }) => ground),
      buildingCount: selected.reduce((sum, { buildings }) => sum + buildings, 0),
    };
  });
  return { training, holdOut };
}

import { computeSum } from '../../geometry/numbers.ts';
import { getTotalArea, intersect } from '../../geometry/overlay.ts';
import { type Bounds, getUnionBounds, type Polygon } from '../../geometry/polygon.ts';
import { createSpatialIndex, type SpatialIndex } from '../../geometry/polygon-index.ts';

/** A labelled or predicted building, in ground metres. */
export interface MatchedShape {
  /** More than one for a multipart feature. */
  readonly parts: readonly Polygon[];
  readonly bounds: Bounds;
  readonly area: number;
  /** The overlapping shapes of the other set, by descending intersection area. */
  readonly overlaps: { readonly other: MatchedShape; readonly area: number }[];
}

export interface Matching {
  readonly labelled: readonly MatchedShape[];
  readonly predicted: readonly MatchedShape[];
  readonly searchLabelled: SpatialIndex<MatchedShape>;
  readonly searchPredicted: SpatialIndex<MatchedShape>;
}

const indexMatchedShapes = (shapes: readonly MatchedShape[]) => createSpatialIndex(shapes, ({ bounds }) => bounds);

/** Intersects each overlapping pair once. Every shape measure is derived from the result. */
export function matchShapes(labels: readonly Polygon[][], predictions: readonly Polygon[][]): Matching {
  const [labelled, predicted] = [labels, predictions].map((shapes) =>
    shapes.map(
      (parts): MatchedShape => ({ parts, bounds: getUnionBounds(parts), area: getTotalArea(parts), overlaps: [] }),
    ),
  );
  const searchPredicted = indexMatchedShapes(predicted);
  for (const label of labelled) {
    for (const prediction of searchPredicted(label.bounds)) {
      const area = getTotalArea(intersect(label.parts, prediction.parts));
      if (area <= 0) continue;
      label.overlaps.push({ other: prediction, area });
      prediction.overlaps.push({ other: label, area });
    }
  }
  for (const { overlaps } of [...labelled, ...predicted]) overlaps.sort((a, b) => b.area - a.area);
  return { labelled, predicted, searchLabelled: indexMatchedShapes(labelled), searchPredicted };
}

/** IoU with the shape that overlaps it most, or 0 if there is none. */
export function getBestIou({ area, overlaps: [best] }: MatchedShape): number {
  return best ? best.area / (area + best.other.area - best.area) : 0;
}

export const getCoveredArea = ({ overlaps }: MatchedShape) => computeSum(overlaps.map(({ area }) => area));

/** The number of shapes of the other set that lie mostly inside this one. */
export const countContainedShapes = ({ overlaps }: MatchedShape) =>
  overlaps.filter(({ other, area }) => area > other.area / 2).length;

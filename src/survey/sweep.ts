import { type Affine, getAxisScales, transformRings } from '../geo/affine.ts';
import { computeSum } from '../geometry/numbers.ts';
import { getTotalArea, subtract } from '../geometry/overlay.ts';
import { createRectangle, type Polygon } from '../geometry/polygon.ts';
import { clipToWorkArea, findCoverageNear } from './coverage.ts';
import type { Shape } from './shape.ts';
import type { Survey } from './survey.ts';

/** One cell fills a laptop screen at a scale that shows a shed. */
const CELL_METRES = 50;
/** A smaller remainder of a cell is rounding error. */
const MIN_REMAINDER_M2 = 0.25;

/** The pixel-aligned cells that intersect the work area, in ground metres and in boustrophedon order. */
export function getSweepCells(
  survey: Survey,
  image: { width: number; height: number },
  pixelToGround: Affine,
): Polygon[] {
  const [xs, ys] = [image.width, image.height].map((length, axis) => {
    const count = Math.max(1, Math.round((length * getAxisScales(pixelToGround)[axis]) / CELL_METRES));
    return Array.from({ length: count + 1 }, (_, i) => Math.round((length * i) / count));
  });
  return ys
    .slice(1)
    .flatMap((bottom, row) => {
      const cells = xs
        .slice(1)
        .map((right, column) => [createRectangle(xs[column], ys[row], right - xs[column], bottom - ys[row])]);
      return row % 2 === 0 ? cells : cells.reverse();
    })
    .map((cell) => transformRings(pixelToGround, cell))
    .filter((cell) => getTotalArea(clipToWorkArea(survey, cell)) > MIN_REMAINDER_M2);
}

/** Whether all of the cell that is inside the work area is reviewed. */
export function isReviewed(survey: Survey, cell: Polygon): boolean {
  const reviewed = findCoverageNear(survey, 'reviewed', cell);
  return reviewed.length > 0 && getTotalArea(subtract(clipToWorkArea(survey, cell), reviewed)) < MIN_REMAINDER_M2;
}

/** Sorts cells by descending sum of (1 - confidence) × area over their suggestions, hidden ones included. */
export function sortByUncertainty(survey: Survey, cells: readonly Polygon[]): Polygon[] {
  const getUncertainty = (shape: Shape) =>
    shape.status === 'suggested' ? (1 - (shape.confidence ?? 1)) * survey.getArea(shape) : 0;
  return cells
    .map((cell) => ({ cell, uncertainty: computeSum(survey.findNear('buildings', [cell]).map(getUncertainty)) }))
    .sort((a, b) => b.uncertainty - a.uncertainty)
    .map(({ cell }) => cell);
}

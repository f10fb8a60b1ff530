import { getCoveredArea, subtract } from '../../geometry/overlay.ts';
import { boundsIntersect, getArea, getBounds, type Polygon } from '../../geometry/polygon.ts';
import { clipToWorkArea, findCoverageNear, findPolygonsNear, isInWorkArea } from '../coverage.ts';
import { combineEdits, type Edit } from '../edit.ts';
import { findShownOverlaps } from '../queries.ts';
import { LAYER_NAMES, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { createGeometryEdit, deleteShape } from './geometry-edit.ts';

/** A smaller piece of reviewed ground is rounding error. */
const MIN_REVIEWED_M2 = 0.05;

/** A flagged shape may overlap a neighbour, which is then clipped. */
export function acceptShapes(survey: Survey, shapes: readonly Shape[]): Edit {
  const flagged = shapes.filter(({ flag }) => flag !== undefined);
  const resolved = createGeometryEdit(
    survey,
    flagged.map((target) => ({ target, pieces: [survey.toGround(target.polygon)] })),
  );
  const resolvedIds = new Set(resolved.put?.map(({ id }) => id));
  const suggestions = shapes.filter(({ id, status }) => status === 'suggested' && !resolvedIds.has(id));
  return combineEdits([resolved, { put: suggestions.map(setAccepted) }]);
}

const setAccepted = (shape: Shape): Shape => ({ ...shape, status: 'accepted' });

export const deleteShapes = (shapes: readonly Shape[]) => combineEdits(shapes.map(deleteShape));

const isDisputed = ({ flag, conflicts }: Shape) => flag !== undefined || conflicts !== undefined;

export const needsReview = (shape: Shape) => shape.status === 'suggested' || isDisputed(shape);

/** The shown shapes that need review: merge conflicts, then the work area's suggestions by ascending confidence. */
export function getReviewQueue(survey: Survey): Shape[] {
  const getRank = (shape: Shape) => (isDisputed(shape) ? -1 : (shape.confidence ?? 1));
  const isPending = (shape: Shape) =>
    isDisputed(shape) || (shape.status === 'suggested' && isInWorkArea(survey, survey.toGround(shape.polygon)));
  return LAYER_NAMES.flatMap((layer) => survey.listShown(layer))
    .filter(isPending)
    .sort((a, b) => getRank(a) - getRank(b));
}

/**
 * Marks the part of `cells` inside the work area as reviewed, and accepts each shown suggestion that is then at least
 * half on reviewed ground. Hidden suggestions stay suggestions, because the user did not see them.
 */
export function markReviewed(survey: Survey, cells: readonly Polygon[]): Edit {
  const added = cells.flatMap((cell) => clipToWorkArea(survey, cell));
  const isMostlyReviewed = ({ polygon }: Shape) => {
    const ground = survey.toGround(polygon);
    const reviewed = [...findPolygonsNear(added, ground[0]), ...findCoverageNear(survey, 'reviewed', ground)];
    return getCoveredArea(ground, reviewed) >= 0.499 * getArea(ground);
  };
  const overlaps = LAYER_NAMES.flatMap((layer) => added.flatMap((cell) => findShownOverlaps(survey, layer, [cell])));
  const shapes = [...new Set(overlaps.map(({ shape }) => shape))];
  return {
    put: shapes.filter((shape) => shape.status === 'suggested' && isMostlyReviewed(shape)).map(setAccepted),
    settings: { reviewed: [...survey.settings.reviewed, ...added.map(survey.toCrs)] },
  };
}

/** Removes the part of `cell` inside the work area from the reviewed ground. */
export function markUnreviewed(survey: Survey, cell: Polygon): Edit {
  const bounds = getBounds(cell[0]);
  const removed = clipToWorkArea(survey, cell);
  const reviewed = survey.settings.reviewed.flatMap((polygon) => {
    const ground = survey.toGround(polygon);
    if (!boundsIntersect(getBounds(ground[0]), bounds)) return [polygon];
    return subtract([ground], removed)
      .filter((piece) => getArea(piece) >= MIN_REVIEWED_M2)
      .map(survey.toCrs);
  });
  return { settings: { reviewed } };
}

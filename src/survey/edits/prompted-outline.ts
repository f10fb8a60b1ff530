import { intersect, offsetPolygons, subtract, union } from '../../geometry/overlay.ts';
import { containsPoint, getArea, type Point, type Polygon } from '../../geometry/polygon.ts';
import { simplifyRing } from '../../geometry/simplify.ts';
import { combineEdits, type Edit } from '../edit.ts';
import { isSliver } from '../overlap-rule.ts';
import { findShownOverlaps } from '../queries.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { createGeometryEdit, createShape, type DrawTarget } from './geometry-edit.ts';

// Polygons and points are in ground metres.

export interface PromptedRoof {
  readonly polygon: Polygon;
  /** The positive clicks. An accepted building that contains one may be overlapped, and every other is kept whole. */
  readonly points: readonly Point[];
  /** The building that an earlier step of the same prompt made. */
  readonly refinedShape?: Shape;
}

/** A narrower gap between a roof and its neighbour becomes a shared wall. */
const SNAP_GAP_METRES = 0.5;
/** What a click leaves of a joined outline is another roof if it is at least this wide and large. */
const MIN_REMAINDER_WIDTH_METRES = 2.4;
const MIN_REMAINDER_M2 = 10;
const MIN_REMAINDER_FRACTION = 0.15;

/** The building that the roof replaces: the one under its first click, or else one that is mostly the same ground. */
function findReplacedShape(survey: Survey, { polygon, points, refinedShape }: PromptedRoof): Shape | undefined {
  if (refinedShape) return refinedShape;
  const overlaps = findShownOverlaps(survey, 'buildings', [polygon]);
  const clicked = overlaps.find(({ ground }) => points[0] && containsPoint(ground, points[0]));
  const [largest] = overlaps;
  const isSameRoof = largest?.overlapArea > Math.min(getArea(polygon), largest ? getArea(largest.ground) : 0) / 2;
  const isReplaceable = isSameRoof && (points.length === 0 || largest.shape.status === 'suggested');
  return (clicked ?? (isReplaceable ? largest : undefined))?.shape;
}

/** The roof's final outline: clipped by the buildings that it must keep whole, and extended to its close neighbours. */
export function fitPromptedRoof(survey: Survey, roof: PromptedRoof): Polygon | undefined {
  const replaced = findReplacedShape(survey, roof);
  const surroundings = offsetPolygons([roof.polygon], SNAP_GAP_METRES);
  const neighbours = findShownOverlaps(survey, 'buildings', surroundings).filter(
    ({ shape, ground }) =>
      shape.id !== replaced?.id &&
      shape.status === 'accepted' &&
      !roof.points.some((point) => containsPoint(ground, point)),
  );
  if (neighbours.length === 0) return roof.polygon;
  const walls = neighbours.map(({ ground }) => ground);
  const closed = offsetPolygons(offsetPolygons([roof.polygon, ...walls], SNAP_GAP_METRES / 2), -SNAP_GAP_METRES / 2);
  const [fitted] = subtract(union([roof.polygon, ...intersect(closed, surroundings)]), walls);
  return fitted && !isSliver(fitted) ? fitted.map((ring) => simplifyRing(ring, 0.001)) : undefined;
}

/** The parts of `shape` beyond `polygon` that are large enough to be other roofs. */
function findRemainders(survey: Survey, shape: Shape, polygon: Polygon): Polygon[] {
  const ground = survey.toGround(shape.polygon);
  const outside = subtract([ground], [polygon]);
  const radius = MIN_REMAINDER_WIDTH_METRES / 2;
  // The opening removes the strips where two outlines of the same wall disagree.
  const opened = intersect(offsetPolygons(offsetPolygons(outside, -radius), radius), outside);
  return opened.filter(
    (piece) => getArea(piece) >= Math.max(MIN_REMAINDER_M2, MIN_REMAINDER_FRACTION * getArea(ground)),
  );
}

/**
 * Accepts a prompted roof as the first shape of the edit. A building that it replaces keeps its identity and values.
 * If that building's outline joined several roofs, the others remain as suggestions.
 */
export function takePromptedRoof(survey: Survey, target: DrawTarget, roof: PromptedRoof): Edit {
  const polygon = fitPromptedRoof(survey, roof);
  if (!polygon) return {};
  const replaced = findReplacedShape(survey, roof);
  const edit = createGeometryEdit(survey, [{ target: replaced ?? target, pieces: [polygon] }]);
  if (!replaced || roof.refinedShape) return edit;
  const { className, confidence, threshold } = replaced;
  const suggestions = findRemainders(survey, replaced, polygon).map(
    (piece): Shape => ({
      ...createShape(survey, { ...target, className }, survey.toCrs(piece)),
      status: 'suggested',
      confidence,
      threshold,
    }),
  );
  return combineEdits([edit, { put: suggestions }]);
}

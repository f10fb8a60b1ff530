import { computeSum } from '../geometry/numbers.ts';
import { getIntersectionArea, getTotalArea, offsetPolygons, subtract } from '../geometry/overlay.ts';
import { type Bounds, getArea, getBounds, getDistance, getEdges, type Polygon } from '../geometry/polygon.ts';
import { indexShapes } from '../geometry/polygon-index.ts';

// The overlap rule of the app and the command line. Polygons are in ground metres.
// 1. An accepted outline has priority over a suggestion, and a suggestion over one with a lower confidence. A filter
//    on confidence therefore never changes the outlines that pass it.
// 2. The suggestion without priority keeps its largest remaining piece.
// 3. It is dropped if that piece is a sliver or under half of its area, since both outlines are then the same roof.

/** A smaller intersection is rounding error along a shared wall. */
export const MIN_OVERLAP_M2 = 0.002;

const MIN_AREA_M2 = 1;
const MIN_WIDTH_METRES = 0.8;
const MIN_REMAINDER_WIDTH_METRES = 2.5;

/** Whether a polygon is too small, or everywhere narrower than `minWidth`, to be a building. */
export function isSliver(polygon: Polygon, minWidth = MIN_WIDTH_METRES): boolean {
  const area = getArea(polygon);
  if (area < MIN_AREA_M2) return true;
  // The inradius of a polygon without holes is at least area / perimeter, which usually saves the erosion.
  const perimeter = computeSum(getEdges(polygon).map((edge) => getDistance(...edge)));
  return area / perimeter < minWidth / 2 && offsetPolygons([polygon], -minWidth / 2).length === 0;
}

/** A narrower remainder of a suggestion is a difference between two outlines, not a second roof. */
export const canBeSeparateRoof = (remainder: Polygon) => !isSliver(remainder, MIN_REMAINDER_WIDTH_METRES);

/** Steps 2 and 3. Returns `polygon` itself if it overlaps no obstacle, and undefined if it is dropped. */
export function trimSuggestion(
  polygon: Polygon,
  obstacles: readonly Polygon[],
  untrimmedArea = getArea(polygon),
): Polygon | undefined {
  const overlapping = obstacles.filter((obstacle) => getIntersectionArea(obstacle, polygon) > MIN_OVERLAP_M2);
  if (overlapping.length === 0) return polygon;
  const [largest] = subtract([polygon], overlapping);
  return largest && getArea(largest) >= untrimmedArea / 2 && !isSliver(largest) ? largest : undefined;
}

/**
 * For outlines that a merge brings together. A narrow obstacle can cut a roof into pieces that are each under half of
 * it, and then the largest is kept.
 */
export function trimMergedOutline(polygon: Polygon, obstacles: readonly Polygon[]): Polygon | undefined {
  const trimmed = trimSuggestion(polygon, obstacles);
  if (trimmed) return trimmed;
  const pieces = subtract([polygon], obstacles);
  return getTotalArea(pieces) >= getArea(polygon) / 2 && canBeSeparateRoof(pieces[0]) ? pieces[0] : undefined;
}

export interface Candidate {
  readonly polygon: Polygon;
  readonly confidence: number | null;
}

/** Step 1, as a total order that does not depend on which candidate was detected first. */
export function hasPriority(a: Candidate, b: Candidate): boolean {
  const [[ax, ay], [bx, by]] = [a.polygon[0][0], b.polygon[0][0]];
  return (
    ((a.confidence ?? 1) - (b.confidence ?? 1) || getArea(a.polygon) - getArea(b.polygon) || ax - bx || ay - by) > 0
  );
}

/** The order in which detected buildings are numbered. */
export const compareFromNorth = (a: Bounds, b: Bounds) => b.maxY - a.maxY || a.minX - b.minX;

/** Applies the rule to a complete set of candidates. The result is parallel to `candidates`. */
export function applyOverlapRule(candidates: readonly Candidate[]): (Polygon | undefined)[] {
  const search = indexShapes(candidates);
  return candidates.map((candidate) => {
    const obstacles = search(getBounds(candidate.polygon[0])).filter((other) => hasPriority(other, candidate));
    return trimSuggestion(
      candidate.polygon,
      obstacles.map(({ polygon }) => polygon),
    );
  });
}

import { closeGaps } from './closing.ts';
import { subtractPoints } from './lines.ts';
import {
  type Bounds,
  expandBounds,
  getArea,
  getBounds,
  getEdges,
  getUnionBounds,
  type Polygon,
  type Ring,
  toBoundsPolygon,
} from './polygon.ts';
import { simplifyRing } from './simplify.ts';
import { computeMainDirection, rotateRing } from './square.ts';

/**
 * One right-angled polygon around `polygons`, aligned with their dominant wall direction and about `margin` from
 * them. It is a union of boxes, with recesses narrower than `maxRecess` filled.
 */
export function computeRectilinearHull(polygons: readonly Polygon[], margin: number, maxRecess: number): Polygon {
  const angle = computeMainDirection(polygons.flatMap(getEdges).map((edge) => subtractPoints(...edge)));
  const boxes = polygons
    .flatMap(([outer]) => coverWithBoxes(rotateRing(outer, -angle), margin))
    .map((bounds) => toBoundsPolygon(expandBounds(bounds, margin)));
  const pieces = closeGaps(boxes, maxRecess);
  const [outer] = pieces.length === 1 ? pieces[0] : toBoundsPolygon(getUnionBounds(boxes));
  return [rotateRing(outer, angle)];
}

/** A ring that fills less of its bounding box, such as an L, is covered edge by edge. */
const MIN_BOX_FILL_FRACTION = 0.75;

/** Boxes whose union, with its holes filled, is within `tolerance` of containing `ring`. */
function coverWithBoxes(ring: Ring, tolerance: number): Bounds[] {
  const bounds = getBounds(ring);
  const isCompact = getArea([ring]) >= MIN_BOX_FILL_FRACTION * getArea(toBoundsPolygon(bounds));
  return isCompact ? [bounds] : getEdges([simplifyRing(ring, tolerance / 2)]).map(getBounds);
}

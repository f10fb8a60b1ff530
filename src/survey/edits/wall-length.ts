import { intersectLines, projectOntoLine } from '../../geometry/lines.ts';
import { CONTACT_TOLERANCE_METRES, isSharedEdge, offsetRingEdges } from '../../geometry/offset-edges.ts';
import {
  getDistance,
  getEdges,
  getSignedArea,
  interpolatePoint,
  type Point,
  type Segment,
} from '../../geometry/polygon.ts';
import { createDraft } from '../draft.ts';
import type { Edit } from '../edit.ts';
import { findNeighbourOutlines, getEaveWidth, getFootprint } from '../footprint.ts';
import { isTombstone, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { withEave } from './measurements.ts';
import { applyOutlines, planEdgeMove, planVertexMove, type VertexRef } from './topology.ts';

/** A shorter edge is a chamfer, which cannot move without crossing the next wall. */
const MIN_MOVED_WALL_METRES = 0.5;
/** Lengths are shown to the centimetre. */
const LENGTH_TOLERANCE_METRES = 0.005;

/** A roof edge and the wall under it, in ground metres. They are equal where there are no eaves. */
export interface Wall extends VertexRef {
  readonly roofEdge: Segment;
  readonly wallEdge: Segment;
}

export function listWalls(survey: Survey, shape: Shape): Wall[] {
  const neighbours = findNeighbourOutlines(survey, shape);
  const getOffset = (edge: Segment) =>
    shape.layer === 'buildings' ? -getEaveWidth(survey, shape, edge, neighbours) : 0;
  return survey.toGround(shape.polygon).flatMap((ring, ringIndex) => {
    const wallEdges = offsetRingEdges(ring, ringIndex > 0, getOffset);
    return getEdges([ring]).map((roofEdge, index) => ({
      shape,
      ringIndex,
      index,
      roofEdge,
      wallEdge: wallEdges[index],
    }));
  });
}

/** The direction that a wall faces, in degrees clockwise from north. */
export function getWallBearing(survey: Survey, { shape, ringIndex, roofEdge: [from, to] }: Wall): number {
  const sign = getSignedArea(survey.toGround(shape.polygon)[ringIndex]) > 0 === (ringIndex === 0) ? 1 : -1;
  return ((Math.atan2(sign * (to[1] - from[1]), sign * (from[0] - to[0])) * 180) / Math.PI + 360) % 360;
}

/**
 * Gives a wall its taped length by moving the wall at one of its ends in parallel, which keeps every angle. A party
 * wall is moved only if the other end cannot be. Returns undefined if neither end gives that length.
 */
export function setWallLength(survey: Survey, wall: Wall, metres: number): Edit | undefined {
  const { shape, roofEdge } = wall;
  const { edges, previousIndex, nextIndex } = getAdjacentEdges(survey, wall);
  const neighbours = findNeighbourOutlines(survey, shape);
  const isMovable = (i: number) =>
    getDistance(...edges[i]) > MIN_MOVED_WALL_METRES &&
    intersectLines(edges[i], roofEdge) &&
    !isSharedEdge(edges[i], neighbours);
  const prefersEnd = isMovable(nextIndex) || !isMovable(previousIndex);
  for (const movesEnd of [prefersEnd, !prefersEnd]) {
    const edit = moveWallEnd(survey, wall, metres, movesEnd);
    if (hasWallLength(survey, edit, wall, metres)) return edit;
  }
  return undefined;
}

function getAdjacentEdges(survey: Survey, { shape, ringIndex, index }: Wall) {
  const edges = getEdges([survey.toGround(shape.polygon)[ringIndex]]);
  return { edges, previousIndex: (index + edges.length - 1) % edges.length, nextIndex: (index + 1) % edges.length };
}

function moveWallEnd(survey: Survey, wall: Wall, metres: number, movesEnd: boolean): Edit {
  const { shape, ringIndex, roofEdge, wallEdge } = wall;
  const { edges, previousIndex, nextIndex } = getAdjacentEdges(survey, wall);
  const neighbours = findNeighbourOutlines(survey, shape);
  const [fixed, moving]: readonly Point[] = movesEnd ? roofEdge : roofEdge.toReversed();
  const roofLength = getDistance(...roofEdge);
  const position = interpolatePoint(fixed, moving, 1 + (metres - getDistance(...wallEdge)) / roofLength);
  const adjacent = { shape, ringIndex, index: movesEnd ? nextIndex : previousIndex };
  const isCollinear = !intersectLines(edges[adjacent.index], roofEdge);
  const [[, outline], ...followers] = (isCollinear ? planVertexMove : planEdgeMove)(survey, adjacent, position);
  // The eaves at both ends become explicit, so that the length holds if the default or a neighbour changes.
  const eaves = [previousIndex, nextIndex].map((i) => ({
    edge: edges[i],
    width: getEaveWidth(survey, shape, edges[i], neighbours),
  }));
  const pinned = getFootprint(survey, shape)
    ? eaves.reduce((building, eave) => withEave(survey, building, eave.edge, eave.width), shape)
    : shape;
  return applyOutlines(survey, new Map([[pinned, outline], ...followers]));
}

/** The moved wall can cross another one, which then cuts the typed wall short. */
function hasWallLength(survey: Survey, edit: Edit, { shape, roofEdge }: Wall, metres: number): boolean {
  const edited = edit.put?.find(({ id }) => id === shape.id);
  if (!edited || isTombstone(edited)) return false;
  const draft = createDraft(survey, [survey.toGround(shape.polygon), survey.toGround(edited.polygon)]);
  draft.apply(edit);
  return listWalls(draft, edited).some(
    (other) =>
      other.roofEdge.every((end) => getDistance(end, projectOntoLine(end, ...roofEdge)) < CONTACT_TOLERANCE_METRES) &&
      Math.abs(getDistance(...other.wallEdge) - metres) <= LENGTH_TOLERANCE_METRES,
  );
}

import { closeGaps } from '../../geometry/closing.ts';
import {
  addPoints,
  getDistanceToSegment,
  getParallelLine,
  getSegments,
  intersectLines,
  projectOntoLine,
  projectOntoSegment,
  subtractPoints,
} from '../../geometry/lines.ts';
import { CONTACT_TOLERANCE_METRES, getMidpoint, insertVertices, offsetEdges } from '../../geometry/offset-edges.ts';
import { repairPolygon } from '../../geometry/overlay.ts';
import {
  expandBounds,
  getBounds,
  getDistance,
  getEdges,
  getSignedArea,
  interpolatePoint,
  mapPoints,
  type Point,
  type Polygon,
  type Segment,
} from '../../geometry/polygon.ts';
import { simplifyRing } from '../../geometry/simplify.ts';
import type { Edit } from '../edit.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { carryEaves } from './measurements.ts';
import { applyChanges } from './reshaping.ts';

// Topological editing, in ground metres: a vertex or edge that shapes of one layer share moves in all of them.

/** A vertex of a shape, and the edge that starts at it. */
export interface VertexRef {
  readonly shape: Shape;
  readonly ringIndex: number;
  readonly index: number;
}

/** New outlines, for preview or for `applyOutlines`. The dragged shape is first, and the others follow its boundary. */
export type Outlines = ReadonlyMap<Shape, Polygon>;

export function applyOutlines(survey: Survey, outlines: Outlines): Edit {
  const changes = [...outlines].map(([shape, outline], i) => ({
    target: carryEaves(survey, shape, outline),
    pieces: repairPolygon(outline),
    keepsStatus: i > 0,
  }));
  return applyChanges(survey, changes);
}

/** Moves a vertex to `position`. With `isInserted`, the vertex is new, in the middle of the edge at `index`. */
export function planVertexMove(
  survey: Survey,
  { shape, ringIndex, index }: VertexRef,
  position: Point,
  { isInserted = false, isDetached = false } = {},
): Outlines {
  const ground = survey.toGround(shape.polygon);
  const getVertex = (offset: number) => ground[ringIndex].at((index + offset) % ground[ringIndex].length) as Point;
  const origin = isInserted ? getMidpoint([getVertex(0), getVertex(1)]) : getVertex(0);
  const anchors = [getVertex(isInserted ? 0 : -1), getVertex(1)];
  const ring = isInserted
    ? ground[ringIndex].toSpliced(index + 1, 0, position)
    : ground[ringIndex].with(index, position);
  const outlines = new Map([[shape, ground.with(ringIndex, ring)]]);
  if (isDetached) return outlines;

  // A point on either adjacent edge keeps its fraction of the way from that edge's fixed end.
  const followEdges = (point: Point): Point => {
    const isNear = (end: Point) => getDistance(point, end) < CONTACT_TOLERANCE_METRES;
    const anchor = anchors.find(
      (end) => !isNear(end) && getDistanceToSegment(point, end, origin) < CONTACT_TOLERANCE_METRES,
    );
    if (isNear(origin)) return position;
    if (!anchor) return point;
    const fraction = getDistance(anchor, projectOntoSegment(point, anchor, origin)) / getDistance(anchor, origin);
    return interpolatePoint(anchor, position, fraction);
  };
  for (const [neighbour, outline] of findNeighbours(survey, shape, [origin, ...anchors])) {
    const noded = insertVertices(outline, [origin, ...anchors]);
    if (noded.flat().some((point) => followEdges(point) !== point))
      outlines.set(neighbour, removeRedundantVertices(mapPoints(noded, followEdges)));
  }
  return outlines;
}

/**
 * Moves a wall parallel to itself until its edge at `index` passes through `position`. The wall includes the edges that
 * continue it in a nearly straight line. The edges at its two ends keep their directions.
 */
export function planEdgeMove(
  survey: Survey,
  { shape, ringIndex, index }: VertexRef,
  position: Point,
  { isDetached = false } = {},
): Outlines {
  const ground = survey.toGround(shape.polygon);
  const ring = ground[ringIndex];
  const getVertex = (offset: number) => ring.at((index + offset) % ring.length) as Point;
  const edge: Segment = [getVertex(0), getVertex(1)];
  const isCollinear = (from: Point, to: Point) =>
    !intersectLines([from, to], edge) && getDistance(to, projectOntoLine(to, ...edge)) < 2 * CONTACT_TOLERANCE_METRES;
  let [first, last] = [0, 1];
  while (last - first < ring.length - 3 && isCollinear(getVertex(first), getVertex(first - 1))) first--;
  while (last - first < ring.length - 3 && isCollinear(getVertex(last), getVertex(last + 1))) last++;
  const wall = Array.from({ length: last - first + 1 }, (_, i) => getVertex(first + i));

  const shift = subtractPoints(position, projectOntoLine(position, ...edge));
  const slide = (end: Point, beyond: Point) =>
    intersectLines(getParallelLine(edge, addPoints(end, shift)), [end, beyond]) ?? addPoints(end, shift);
  const follow = (point: Point, tolerance = CONTACT_TOLERANCE_METRES) => {
    if (getDistance(point, getVertex(first)) <= tolerance) return slide(getVertex(first), getVertex(first - 1));
    if (getDistance(point, getVertex(last)) <= tolerance) return slide(getVertex(last), getVertex(last + 1));
    return addPoints(point, shift);
  };
  const moved = ground.with(
    ringIndex,
    ring.map((point) => (wall.includes(point) ? follow(point, 0) : point)),
  );
  const outlines = new Map([[shape, moved]]);
  if (isDetached) return outlines;

  const isOutwardsRight = getSignedArea(ring) > 0 === (ringIndex === 0);
  const isInwards = getSignedArea([...edge, position]) > 0 === isOutwardsRight;
  const isOnWall = (other: Segment) =>
    other.every((end) =>
      getSegments(wall).some((part) => getDistanceToSegment(end, ...part) < CONTACT_TOLERANCE_METRES),
    );
  for (const [neighbour, outline] of findNeighbours(survey, shape, wall)) {
    const noded = insertVertices(outline, wall);
    const contacts = getEdges(noded).filter(isOnWall);
    if (contacts.length === 0) continue;
    // The neighbour gains the strip that the wall vacates. If the wall advances, its edges there retreat.
    const [followed] = isInwards
      ? closeGaps([outline, ...contacts.map(([from, to]) => [[from, to, follow(to), follow(from)]])], 0.02)
      : offsetEdges(noded, (other) => (isOnWall(other) ? -Math.hypot(...shift) : 0));
    if (followed) outlines.set(neighbour, removeRedundantVertices(followed));
  }
  return outlines;
}

function findNeighbours(survey: Survey, { layer, id }: Shape, points: readonly Point[]): [Shape, Polygon][] {
  return survey
    .searchShown(layer, expandBounds(getBounds(points), CONTACT_TOLERANCE_METRES))
    .filter(({ shape }) => shape.id !== id)
    .map(({ shape }) => [shape, survey.toGround(shape.polygon)]);
}

const removeRedundantVertices = (polygon: Polygon) => polygon.map((ring) => simplifyRing(ring, 0.001));

import { hasClearance } from './clearance.ts';
import { addPoints, getDistanceToSegment, intersectLines, projectOntoSegment, subtractPoints } from './lines.ts';
import { computeSum } from './numbers.ts';
import { repairPolygon } from './overlay.ts';
import {
  getDistance,
  getEdges,
  getSignedArea,
  interpolatePoint,
  orientRings,
  type Point,
  type Polygon,
  type Ring,
  type Segment,
} from './polygon.ts';

/** Vertices and edges closer than this are shared. Detected roofs that touch are a pixel or two apart in places. */
export const CONTACT_TOLERANCE_METRES = 0.15;

export const getMidpoint = (segment: Segment) => interpolatePoint(...segment, 0.5);

const isOnBoundary = (point: Point, polygon: Polygon) =>
  getEdges(polygon).some((edge) => getDistanceToSegment(point, ...edge) < CONTACT_TOLERANCE_METRES);

/** Whether most of `edge` lies on the boundaries of `polygons`. */
export function isSharedEdge(edge: Segment, polygons: readonly Polygon[]): boolean {
  const samples = [0.1, 0.3, 0.5, 0.7, 0.9].map((fraction) => interpolatePoint(...edge, fraction));
  return samples.filter((point) => polygons.some((polygon) => isOnBoundary(point, polygon))).length >= 3;
}

/** Adds a vertex at each of `points` that lies in the interior of an edge. */
export function insertVertices(polygon: Polygon, points: readonly Point[]): Polygon {
  return polygon.map((ring) =>
    getEdges([ring]).flatMap(([from, to]) => {
      const vertices = [from];
      const onEdge = points
        .filter((point) => getDistanceToSegment(point, from, to) < CONTACT_TOLERANCE_METRES)
        .sort((a, b) => getDistance(from, a) - getDistance(from, b));
      for (const point of onEdge) {
        const clearance = Math.min(getDistance(point, vertices[vertices.length - 1]), getDistance(point, to));
        if (clearance > CONTACT_TOLERANCE_METRES) vertices.push(projectOntoSegment(point, from, to));
      }
      return vertices;
    }),
  );
}

/** Moves each edge outwards by its own distance, or inwards by a negative one, with mitred corners. Empty if it collapses. */
export function offsetEdges(polygon: Polygon, getOffset: (edge: Segment) => number): Polygon[] {
  const rings = polygon.map((ring, i) => offsetRing(ring, i > 0, getOffset));
  if (rings[0].length < 3) return [];
  // Most results are already valid, and checking that is several times faster than repairing.
  if (rings.length === 1 && hasClearance(rings, 0.001)) return [orientRings(rings)];
  return repairPolygon(rings.filter((ring) => ring.length >= 3));
}

/** The offset copy of each edge of `ring`, between its mitred corners. */
export function offsetRingEdges(ring: Ring, isHole: boolean, getOffset: (edge: Segment) => number): Segment[] {
  const outwardSign = getSignedArea(ring) > 0 !== isHole ? 1 : -1;
  const lines = getEdges([ring]).map(([from, to]): Segment => {
    const scale = (outwardSign * getOffset([from, to])) / (getDistance(from, to) || Infinity);
    const shift: Point = [(to[1] - from[1]) * scale, (from[0] - to[0]) * scale];
    return [addPoints(from, shift), addPoints(to, shift)];
  });
  const joints = lines.map((line, i): Segment => {
    const previous = lines[(i + lines.length - 1) % lines.length];
    const step: Segment = [previous[1], line[0]];
    // Nearly parallel edges meet in a step if their offsets differ.
    const isStep = getDistance(...step) > 0.27 * getDistance(ring[i], line[0]) + 0.01;
    const corner = intersectLines(previous, line) ?? (isStep ? undefined : getMidpoint(step));
    return corner ? [corner, corner] : step;
  });
  return joints.map(([, start], i) => [start, joints[(i + 1) % joints.length][0]]);
}

function offsetRing(ring: Ring, isHole: boolean, getOffset: (edge: Segment) => number): Ring {
  const edges = offsetRingEdges(ring, isHole, getOffset);
  // A ring that shrinks past its centre turns inside out: its orientation flips, or most of its edges reverse.
  const alignment = computeSum(
    getEdges([ring]).map(([from, to], i) => {
      const [dx, dy] = subtractPoints(edges[i][1], edges[i][0]);
      return dx * (to[0] - from[0]) + dy * (to[1] - from[1]);
    }),
  );
  const moved = [...new Set(edges.flat())];
  return alignment > 0 && getSignedArea(moved) * getSignedArea(ring) > 0 ? moved : [];
}

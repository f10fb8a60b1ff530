import { getDistanceToSegment, intersectLines, projectOntoLine } from './lines.ts';
import { getDistance, interpolatePoint, type Point, type Ring, type Segment } from './polygon.ts';
import { estimateRingDirection, rotateRing } from './square.ts';
import { createMomentTable, segmentWalls, type WallRun } from './wall-segmentation.ts';

export interface WallFitOptions {
  /** The sum of squared distances that one corner must save, in the ring's units. */
  readonly cornerCost: number;
  /** Edges of neighbouring buildings. A wall that lies within `snapDistance` of one is moved onto its line. */
  readonly guides?: readonly Segment[];
  readonly snapDistance?: number;
}

/** The fraction of a wall's points at each end that is ignored, since a traced corner is rounded inwards. */
const TRIM_FRACTION = 0.1;

/**
 * Fits straight walls to a ring of evenly spaced points, with right angles wherever the points allow them. Returns
 * undefined if the ring has fewer than four walls at this cost. The result may intersect itself.
 */
export function fitWalls(ring: Ring, { cornerCost, guides = [], snapDistance = 0 }: WallFitOptions): Ring | undefined {
  const points = startAtCorner(ring);
  const [originX, originY] = points[0];
  const angle = estimateRingDirection(points);
  const local = rotateRing(
    points.map(([x, y]) => [x - originX, y - originY]),
    -angle,
  );
  const runs = segmentWalls(local, cornerCost);
  if (runs.length < 4) return undefined;
  const walls = fitLines(local, runs).map((wall) => {
    const [from, to] = rotateRing(wall, angle).map(([x, y]): Point => [x + originX, y + originY]);
    return snapToGuide([from, to], guides, snapDistance);
  });
  return walls.flatMap((wall, i) => joinWalls(walls.at(i - 1) as Segment, wall));
}

/** The point that is farthest from the centroid is a corner of any polygon. */
function startAtCorner(ring: Ring): Ring {
  const { x, y } = createMomentTable(ring)(0, ring.length);
  const distances = ring.map((point) => (point[0] - x) ** 2 + (point[1] - y) ** 2);
  const start = distances.reduce((best, distance, i) => (distance > distances[best] ? i : best), 0);
  return [...ring.slice(start), ...ring.slice(0, start)];
}

/** Total least squares. All walls along the axes share one rotation, so their angles stay right angles. */
function fitLines(points: Ring, runs: readonly WallRun[]): Segment[] {
  const getMoments = createMomentTable(points);
  const moments = runs.map(({ start, end }) => {
    const trimCount = Math.floor(TRIM_FRACTION * (end - start));
    return getMoments(start + trimCount, end - trimCount);
  });
  let [sin, cos] = [0, 0];
  for (const [i, { xx, yy, xy }] of moments.entries()) {
    const sign = { x: 1, y: -1, free: 0 }[runs[i].direction];
    sin += sign * 2 * xy;
    cos += sign * (xx - yy);
  }
  const rotation = Math.atan2(sin, cos) / 2;
  return runs.map(({ start, end, direction }, i) => {
    const { x, y, xx, yy, xy } = moments[i];
    const angle = { x: rotation, y: rotation + Math.PI / 2, free: Math.atan2(2 * xy, xx - yy) / 2 }[direction];
    const line: Segment = [
      [x, y],
      [x + Math.cos(angle), y + Math.sin(angle)],
    ];
    return [projectOntoLine(points[start], ...line), projectOntoLine(points[end % points.length], ...line)];
  });
}

function snapToGuide(wall: Segment, guides: readonly Segment[], maxDistance: number): Segment {
  for (const guide of guides) {
    const [from, to] = wall.map((point) => projectOntoLine(point, ...guide));
    if (!(getDistance(from, wall[0]) <= maxDistance && getDistance(to, wall[1]) <= maxDistance)) continue;
    const isAlongside = (a: Segment, b: Segment) =>
      getDistanceToSegment(interpolatePoint(...a, 0.5), ...b) <= maxDistance;
    if (getDistance(from, to) > 4 * maxDistance && (isAlongside(wall, guide) || isAlongside(guide, wall)))
      return [from, to];
  }
  return wall;
}

/** One corner where the walls' lines cross near their ends, and otherwise a step from one wall to the other. */
function joinWalls(before: Segment, after: Segment): Point[] {
  const corner = intersectLines(before, after);
  const maxDistance = Math.min(getDistance(...before), getDistance(...after));
  const gap = getDistance(before[1], after[0]);
  if (corner && getDistance(corner, before[1]) <= maxDistance / 2 + gap) return [corner];
  // A step that is small beside both walls is only a bend.
  return gap < maxDistance / 20 ? [interpolatePoint(before[1], after[0], 0.5)] : [before[1], after[0]];
}

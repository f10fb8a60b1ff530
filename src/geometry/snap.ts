import { findNearest, intersectLines, projectOntoLine, projectOntoSegment } from './lines.ts';
import { getDistance, type Point, type Segment } from './polygon.ts';

export interface SnapTargets {
  readonly points: readonly Point[];
  readonly segments: readonly Segment[];
  /** Infinite lines, such as perpendiculars to an edge. */
  readonly guides: readonly Segment[];
}

/** Within `tolerance`: the nearest point, else the intersection of two lines, else the projection onto the nearest line. */
export function snapPoint(
  position: Point,
  tolerance: number,
  { points, segments, guides }: SnapTargets,
): Point | undefined {
  const [first, ...others] = [
    ...segments.map((line) => ({ line, projection: projectOntoSegment(position, ...line) })),
    ...guides.map((line) => ({ line, projection: projectOntoLine(position, ...line) })),
  ]
    .filter(({ projection }) => getDistance(projection, position) < tolerance)
    .sort((a, b) => getDistance(a.projection, position) - getDistance(b.projection, position));
  const crossings = others.map(({ line }) => intersectLines(first.line, line)).filter((point) => point !== undefined);
  const identity = (point: Point) => point;
  return (
    findNearest(points, identity, position, tolerance) ??
    findNearest(crossings, identity, position, 1.5 * tolerance) ??
    first?.projection
  );
}

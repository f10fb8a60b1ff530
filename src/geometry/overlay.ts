import { Clipper, Clipper64, ClipType, EndType, FillRule, JoinType, type Path64, type Paths64 } from 'clipper2-ts';
import { hasClearance } from './clearance.ts';
import {
  boundsIntersect,
  containsPoint,
  getArea,
  getBounds,
  getSignedArea,
  orientRings,
  type Point,
  type Polygon,
  type Ring,
} from './polygon.ts';

// Coordinates are local, in metres or pixels. Results are valid polygons, sorted by descending area.

/** Clipper uses integer coordinates. For input in metres, one unit is 0.1 mm. */
const SCALE = 1e4;

export const union = (polygons: readonly Polygon[]) => overlayPolygons(ClipType.Union, polygons, []);

export const subtract = (polygons: readonly Polygon[], cuts: readonly Polygon[]) =>
  overlayPolygons(ClipType.Difference, polygons, cuts);

export const intersect = (a: readonly Polygon[], b: readonly Polygon[]) => overlayPolygons(ClipType.Intersection, a, b);

export const getTotalArea = (polygons: readonly Polygon[]) =>
  polygons.reduce((sum, polygon) => sum + getArea(polygon), 0);

export const getIntersectionArea = (a: Polygon, b: Polygon) => getCoveredArea(a, [b]);

/** Intersection over union. */
export function computeIou(a: Polygon, b: Polygon): number {
  const intersection = getIntersectionArea(a, b);
  return intersection && intersection / (getArea(a) + getArea(b) - intersection);
}

/** The area of `polygon` inside the union of `covers`. It is several times faster than `intersect`. */
export function getCoveredArea(polygon: Polygon, covers: readonly Polygon[]): number {
  const bounds = getBounds(polygon[0]);
  const nearby = covers.filter(([outer]) => boundsIntersect(getBounds(outer), bounds));
  if (nearby.length === 0) return 0;
  if (nearby.some((cover) => cover.length === 1 && isInKernel(polygon[0], cover[0]))) return getArea(polygon);
  const paths = clipPaths(ClipType.Intersection, toPaths([polygon]), toPaths(nearby));
  return Math.max(0, paths.reduce((sum, path) => sum + getSignedArea(path.map(({ x, y }) => [x, y])), 0) / SCALE ** 2);
}

/** Whether `points` are on the inner side of every edge of `ring`, in which case the ring contains their convex hull. */
function isInKernel(points: Ring, ring: Ring): boolean {
  const orientation = Math.sign(getSignedArea(ring));
  const isInside = ([fromX, fromY]: Point, i: number) => {
    const [toX, toY] = ring[(i + 1) % ring.length];
    return points.every(([x, y]) => orientation * ((toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX)) >= 0);
  };
  return orientation !== 0 && ring.every(isInside);
}

/** Converts rings that intersect themselves or each other to valid polygons. */
export function repairPolygon([outer, ...holes]: Polygon): Polygon[] {
  const fillRing = (ring: Ring) => clipPaths(ClipType.Union, [toPath(ring)], []);
  return toPolygons(clipPaths(ClipType.Difference, fillRing(outer), holes.flatMap(fillRing)));
}

/** The area within `radius` of a path of one or more points. */
export function bufferPolyline(path: readonly Point[], radius: number): Polygon[] {
  const tolerance = radius * SCALE * 0.02;
  const buffered = Clipper.inflatePaths([toPath(path)], radius * SCALE, JoinType.Round, EndType.Round, 2, tolerance);
  // Without simplification, pointer jitter leaves hundreds of vertices.
  return toPolygons(clipPaths(ClipType.Union, Clipper.simplifyPaths(buffered, tolerance, true), [], FillRule.Positive));
}

/** Offsets outwards, or inwards for a negative distance, with mitred corners. */
export function offsetPolygons(polygons: readonly Polygon[], distance: number): Polygon[] {
  const moved = Clipper.inflatePaths(toPaths(polygons), distance * SCALE, JoinType.Miter, EndType.Polygon, 3);
  return toPolygons(clipPaths(ClipType.Union, Clipper.simplifyPaths(moved, 3, true), [], FillRule.Positive));
}

function overlayPolygons(operation: ClipType, subjects: readonly Polygon[], clips: readonly Polygon[]): Polygon[] {
  return toPolygons(clipPaths(operation, toPaths(subjects), toPaths(clips)));
}

function clipPaths(operation: ClipType, subjects: Paths64, clips: Paths64, fill = FillRule.NonZero): Paths64 {
  // Clipper's `fixSelfIntersects` can drop a triangular hole, so `separateRings` replaces it.
  const clipper = Object.defineProperty(new Clipper64(), 'fixSelfIntersects', { value() {} });
  clipper.addSubject(subjects);
  clipper.addClip(clips);
  const result: Paths64 = [];
  clipper.execute(operation, fill, result);
  return result;
}

const toPath = (ring: Ring): Path64 => ring.map(([x, y]) => ({ x: Math.round(x * SCALE), y: Math.round(y * SCALE) }));

function toPaths(polygons: readonly Polygon[]): Paths64 {
  return polygons.flatMap((polygon) => orientRings(polygon).map(toPath));
}

function toPolygons(paths: Paths64): Polygon[] {
  const rings = separateRings(paths).map((path) => path.map(({ x, y }): Point => [x / SCALE, y / SCALE]));
  const polygons = rings.filter((ring) => getSignedArea(ring) > 0).map((outer) => [outer]);
  polygons.sort((a, b) => getArea(b) - getArea(a));
  for (const hole of rings.filter((ring) => getSignedArea(ring) < 0)) {
    polygons.findLast(([outer]) => containsPoint([outer], hole[0]))?.push(hole);
  }
  return polygons.sort((a, b) => getArea(b) - getArea(a));
}

/**
 * Clipper can return rings that touch, or that cross after rounding, which are invalid under the OGC rules. Subtracting
 * a thin buffer of every edge separates them, with a margin for the rounding of a later reprojection.
 */
function separateRings(paths: Paths64, clearance = 2): Paths64 {
  if (
    hasClearance(
      paths.map((path) => path.map(({ x, y }): Point => [x, y])),
      1,
    )
  )
    return paths;
  const edges = Clipper.inflatePaths(paths, clearance, JoinType.Miter, EndType.Joined, 4);
  const shrunk = clipPaths(ClipType.Difference, paths, edges, FillRule.Positive);
  return separateRings(
    Clipper.simplifyPaths(shrunk, 1.5, true).filter((path) => path.length >= 3),
    clearance + 1,
  );
}

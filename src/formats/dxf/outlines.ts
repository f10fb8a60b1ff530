import { containsPoint, getArea, getDistance, type Point, type Polygon, type Ring } from '../../geometry/polygon.ts';
import { interpolateArc } from '../vector/arc.ts';
import { type DxfRecord, findNumber, type Group } from './groups.ts';

interface Vertex {
  readonly point: Point;
  /** Tangent of a quarter of the angle of the arc to the next vertex, positive if anticlockwise. */
  bulge: number;
}

const CLOSED = 1;
/** POLYLINE flags of a polygon mesh and a polyface mesh. */
const MESH = 16 | 64;
const SPLINE_CONTROL_POINT = 16;
/** Ends closer than this fraction of the polyline's first segment are one vertex. */
const CLOSING_TOLERANCE = 1e-4;

/** Reads the coordinate pairs whose x has the group code `xCode`, each with the bulge that follows it. */
function readVertices(groups: readonly Group[], xCode = 10): Vertex[] {
  const vertices: Vertex[] = [];
  let x = 0;
  for (const [code, value] of groups) {
    if (code === xCode) x = Number(value);
    else if (code === xCode + 10) vertices.push({ point: [x, Number(value)], bulge: 0 });
    else if (code === 42 && vertices.length > 0) vertices[vertices.length - 1].bulge = Number(value);
  }
  return vertices;
}

/** Returns no ring for an open polyline, unless its ends coincide. */
function toRings(vertices: readonly Vertex[], isClosed: boolean): Ring[] {
  if (vertices.length < 2) return [];
  const [first, second] = vertices;
  const gap = getDistance(first.point, vertices[vertices.length - 1].point);
  const repeatsStart = gap <= CLOSING_TOLERANCE * getDistance(first.point, second.point);
  if (!isClosed && !repeatsStart) return [];
  const ring = vertices.slice(0, repeatsStart ? -1 : undefined).flatMap(({ point, bulge }, index, all): Point[] => {
    const next = all[(index + 1) % all.length].point;
    const [dx, dy] = [next[0] - point[0], next[1] - point[1]];
    if (!bulge || (dx === 0 && dy === 0)) return [point];
    const middle: Point = [point[0] + (dx + dy * bulge) / 2, point[1] + (dy - dx * bulge) / 2];
    return [point, ...interpolateArc(point, middle, next).slice(0, -1)];
  });
  return ring.length >= 3 ? [ring] : [];
}

/** The start, middle and end of a circular arc. Angles are in degrees, anticlockwise if `sign` is 1. */
function createArcVertices(groups: readonly Group[], startAngle = 0, endAngle = 360, sign = 1): Vertex[] {
  const [x, y, radius] = [10, 20, 40].map((code) => findNumber(groups, code));
  const sweep = (((endAngle - startAngle) % 360) + 360) % 360 || 360;
  return [0, 0.5, 1].map((fraction) => {
    const angle = (sign * (startAngle + fraction * sweep) * Math.PI) / 180;
    const bulge = fraction < 1 ? sign * Math.tan((sweep * Math.PI) / 180 / 8) : 0;
    return { point: [x + radius * Math.cos(angle), y + radius * Math.sin(angle)], bulge };
  });
}

/** The runs of `groups` that start with the group code `startCode`. */
function splitGroups(groups: readonly Group[], startCode: number): Group[][] {
  const runs: Group[][] = [];
  for (const group of groups) group[0] === startCode ? runs.push([group]) : runs.at(-1)?.push(group);
  return runs;
}

/** Reads boundary paths that are polylines, or edges that are lines and circular arcs. Any other edge voids the hatch. */
function readHatchRings(groups: readonly Group[]): Ring[] {
  const patternStart = groups.findIndex(([code]) => code === 75);
  const paths = splitGroups(groups.slice(0, patternStart < 0 ? undefined : patternStart), 92).map((path) => {
    if (findNumber(path, 92) & 2) return readVertices(path);
    const edges = splitGroups(path, 72);
    if (edges.some((edge) => findNumber(edge, 72) > 2)) return [];
    return edges.flatMap((edge) =>
      findNumber(edge, 72) === 1
        ? readVertices(edge)
        : createArcVertices(edge, findNumber(edge, 50), findNumber(edge, 51), findNumber(edge, 73) ? 1 : -1).slice(
            0,
            -1,
          ),
    );
  });
  return paths.some(({ length }) => length === 0) ? [] : paths.flatMap((vertices) => toRings(vertices, true));
}

/** Nests rings by the even-odd rule. */
function nestRings(rings: readonly Ring[]): Polygon[] {
  const polygons: Ring[][] = [];
  for (const ring of rings.toSorted((a, b) => getArea([b]) - getArea([a]))) {
    const container = polygons.find((polygon) => containsPoint(polygon, ring[0]));
    if (container) container.push(ring);
    else polygons.push([ring]);
  }
  return polygons;
}

/** Whether the entity's normal points down, which reverses its x axis. */
export const isMirrored = (groups: readonly Group[]) => findNumber(groups, 230, 1) < 0;

/** The closed outlines of an entity. `vertexRecords` are the VERTEX records that follow a POLYLINE. */
export function readOutlines({ type, groups }: DxfRecord, vertexRecords: readonly DxfRecord[]): Polygon[] {
  const flags = findNumber(groups, 70);
  let rings: Ring[] = [];
  if (type === 'LWPOLYLINE') rings = toRings(readVertices(groups), Boolean(flags & CLOSED));
  else if (type === 'CIRCLE') rings = toRings(createArcVertices(groups), true);
  else if (type === 'HATCH') rings = readHatchRings(groups);
  else if (type === 'POLYLINE' && !(flags & MESH)) {
    const vertices = vertexRecords
      .filter((vertex) => !(findNumber(vertex.groups, 70) & SPLINE_CONTROL_POINT))
      .flatMap((vertex) => {
        const [parsed] = readVertices(vertex.groups);
        return parsed ? [{ ...parsed, bulge: findNumber(vertex.groups, 42) }] : [];
      });
    rings = toRings(vertices, Boolean(flags & CLOSED));
  }
  return nestRings(isMirrored(groups) ? rings.map((ring) => ring.map(([x, y]): Point => [-x, y])) : rings);
}

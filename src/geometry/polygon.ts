export type Point = readonly [x: number, y: number];

/** Closed implicitly: the first point is not repeated. */
export type Ring = readonly Point[];

/** An outer ring, then its holes. */
export type Polygon = readonly Ring[];

export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

export const getBounds = (points: Ring): Bounds => getUnionBounds([[points]]);

export function getUnionBounds(polygons: readonly Polygon[]): Bounds {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (const polygon of polygons) {
    for (const point of polygon[0]) {
      minX = Math.min(minX, point[0]);
      minY = Math.min(minY, point[1]);
      maxX = Math.max(maxX, point[0]);
      maxY = Math.max(maxY, point[1]);
    }
  }
  return { minX, minY, maxX, maxY };
}

export const mergeBounds = (a: Bounds, b: Bounds): Bounds => ({
  minX: Math.min(a.minX, b.minX),
  minY: Math.min(a.minY, b.minY),
  maxX: Math.max(a.maxX, b.maxX),
  maxY: Math.max(a.maxY, b.maxY),
});

export const boundsIntersect = (a: Bounds, b: Bounds) =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

export const expandBounds = ({ minX, minY, maxX, maxY }: Bounds, margin: number): Bounds => ({
  minX: minX - margin,
  minY: minY - margin,
  maxX: maxX + margin,
  maxY: maxY + margin,
});

export const getDistance = (a: Point, b: Point) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** The point at `fraction` of the way from `a` to `b`. */
export const interpolatePoint = (a: Point, b: Point, fraction: number): Point => [
  a[0] + (b[0] - a[0]) * fraction,
  a[1] + (b[1] - a[1]) * fraction,
];

export type Segment = readonly [from: Point, to: Point];

export const getEdges = (polygon: Polygon): Segment[] =>
  polygon.flatMap((ring) => ring.map((point, i): Segment => [point, ring[(i + 1) % ring.length]]));

export function createRectangle(x: number, y: number, width: number, height: number): Ring {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export const toBoundsPolygon = ({ minX, minY, maxX, maxY }: Bounds): Polygon => [
  createRectangle(minX, minY, maxX - minX, maxY - minY),
];

/** Positive for a ring that runs anticlockwise when y points up. */
export function getSignedArea(ring: Ring): number {
  // Relative to the first vertex, to avoid cancellation with large grid coordinates.
  const x0 = ring[0][0];
  const y0 = ring[0][1];
  let doubleArea = 0;
  for (let i = 2; i < ring.length; i++) {
    doubleArea += (ring[i - 1][0] - x0) * (ring[i][1] - y0) - (ring[i][0] - x0) * (ring[i - 1][1] - y0);
  }
  return doubleArea / 2;
}

export function getArea(polygon: Polygon): number {
  let area = Math.abs(getSignedArea(polygon[0]));
  for (let i = 1; i < polygon.length; i++) area -= Math.abs(getSignedArea(polygon[i]));
  return area;
}

/** The midpoint of the widest interior span at half of the polygon's height. */
export function getInteriorPoint(polygon: Polygon): Point {
  const { minY, maxY } = getBounds(polygon[0]);
  const y = (minY + maxY) / 2;
  const crossings = getEdges(polygon)
    .filter(([from, to]) => from[1] > y !== to[1] > y)
    .map(([from, to]) => interpolatePoint(from, to, (y - from[1]) / (to[1] - from[1]))[0])
    .sort((a, b) => a - b);
  const spans = crossings.flatMap((start, i) => (i % 2 === 0 ? [[start, crossings[i + 1]]] : []));
  const [widest] = spans.sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return widest ? [(widest[0] + widest[1]) / 2, y] : polygon[0][0];
}

export const mapPoints = (polygon: Polygon, transform: (point: Point) => Point): Polygon =>
  polygon.map((ring) => ring.map((point) => transform(point)));

/** The outer ring anticlockwise when y points up, and holes the other way. */
export const orientRings = (polygon: Polygon): Polygon =>
  polygon.map((ring, i) => (getSignedArea(ring) > 0 === (i === 0) ? ring : ring.toReversed()));

/** By the even-odd rule, so a point in a hole is outside. */
export function containsPoint(polygon: Polygon, [x, y]: Point): boolean {
  let inside = false;
  for (const ring of polygon) {
    ring.forEach(([x1, y1], i) => {
      const [x2, y2] = ring[(i + 1) % ring.length];
      if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
    });
  }
  return inside;
}

/** Rings with their first point repeated, as GeoJSON and OpenLayers require. */
export const toClosedRings = (polygon: Polygon) => polygon.map((ring) => [...ring, ring[0]].map(([x, y]) => [x, y]));

/** The inverse of `toClosedRings`. It also drops Z values, and accepts unclosed rings. */
export function fromClosedRings(rings: readonly (readonly (readonly number[])[])[]): Polygon {
  return rings.map((ring) => {
    const points = ring.map(([x, y]): Point => [x, y]);
    const [first, last] = [points[0], points[points.length - 1]];
    return first[0] === last[0] && first[1] === last[1] ? points.slice(0, -1) : points;
  });
}

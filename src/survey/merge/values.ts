import type { Point, Polygon } from '../../geometry/polygon.ts';

/** Locale-independent, so that every computer merges alike. */
export const compareText = (a: string, b: string) => Number(a > b) - Number(a < b);

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Equality of JSON values, whatever the order of their keys. */
export function isDeepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b)) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, i) => isDeepEqual(item, b[i]));
  return Object.keys({ ...a, ...b }).every((key) => isDeepEqual(a[key], b[key]));
}

/** Ignores each ring's direction and starting vertex, which file formats change. `tolerance` is in CRS units. */
export function isSameOutline(a: Polygon, b: Polygon, tolerance: number): boolean {
  const isNear = (p: Point, q: Point) => Math.abs(p[0] - q[0]) <= tolerance && Math.abs(p[1] - q[1]) <= tolerance;
  const isSameRing = (ring: Polygon[number], ringIndex: number) => {
    const other = b[ringIndex];
    const matchesFrom = (start: number, step: number) =>
      ring.every((point, i) => isNear(point, other.at((start + i * step) % other.length) as Point));
    return ring.length === other.length && other.some((_, start) => matchesFrom(start, 1) || matchesFrom(start, -1));
  };
  return a.length === b.length && a.every(isSameRing);
}

import { union } from '../../geometry/overlay.ts';
import { boundsIntersect, getUnionBounds, mapPoints, type Polygon } from '../../geometry/polygon.ts';

/** Dissolves the parts of one feature that overlap or share an edge, which a valid MultiPolygon forbids. */
export function mergeTouchingParts(parts: readonly Polygon[], metresPerUnit: number): readonly Polygon[] {
  if (parts.length < 2) return parts;
  const bounds = parts.map((part) => getUnionBounds([part]));
  if (!bounds.some((a, i) => bounds.some((b, j) => j > i && boundsIntersect(a, b)))) return parts;
  const [x0, y0] = parts[0][0][0];
  const merged = union(
    parts.map((part) => mapPoints(part, ([x, y]) => [(x - x0) * metresPerUnit, (y - y0) * metresPerUnit])),
  );
  if (merged.length === parts.length) return parts;
  return merged.map((part) => mapPoints(part, ([x, y]) => [x0 + x / metresPerUnit, y0 + y / metresPerUnit]));
}

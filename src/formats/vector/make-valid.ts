import { type Crs, getMetresPerUnit } from '../../geo/crs.ts';
import { hasClearance } from '../../geometry/clearance.ts';
import { repairPolygon } from '../../geometry/overlay.ts';
import { containsPoint, getArea, mapPoints, type Polygon, type Ring } from '../../geometry/polygon.ts';
import type { Feature } from '../../survey/shape.ts';
import { isClearlySimple } from './simple-ring.ts';

const MIN_AREA_M2 = 1e-4;
const MIN_CLEARANCE_METRES = 1e-6;
const METRES_PER_DEGREE = 1e5;

/** Metres per unit, close enough for tolerances. */
export const getApproximateScale = (crs: Crs) => getMetresPerUnit(crs) ?? METRES_PER_DEGREE;

/**
 * Repairs invalid polygons; valid ones keep their exact coordinates. `metresPerUnit` may be approximate. Groups are
 * renumbered, so that they are distinct across layers and the pieces of a repaired polygon stay one feature.
 */
export function createValidator(metresPerUnit: number) {
  const counts = { repaired: 0, dropped: 0 };
  let groupCount = 0;

  function makePolygonValid(polygon: Polygon): Polygon[] {
    const isSimple = polygon.length === 1 && isClearlySimple(polygon[0], MIN_CLEARANCE_METRES / metresPerUnit);
    if (isSimple && getArea(polygon) * metresPerUnit ** 2 > MIN_AREA_M2) return [polygon];
    const [x0, y0] = polygon[0][0];
    const rings = polygon.map((ring) => removeRepeatedPoints(ring, MIN_CLEARANCE_METRES / metresPerUnit));
    const local = mapPoints(rings, (point) => [(point[0] - x0) * metresPerUnit, (point[1] - y0) * metresPerUnit]);
    if (isValid(local)) return [rings];
    const isRepairable = local[0].length >= 3 && local.flat(2).every(Number.isFinite);
    const repaired = !isRepairable ? [] : repairPolygon(local.filter(({ length }) => length >= 3));
    const pieces = repaired.filter((piece) => getArea(piece) > MIN_AREA_M2);
    counts[pieces.length > 0 ? 'repaired' : 'dropped']++;
    return pieces.map((piece) => mapPoints(piece, ([x, y]) => [x0 + x / metresPerUnit, y0 + y / metresPerUnit]));
  }

  function makeValid(features: readonly Feature[]): Feature[] {
    const newGroups = new Map<unknown, number>();
    const results: Feature[] = [];
    for (const feature of features) {
      const pieces = makePolygonValid(feature.polygon);
      const key = feature.group ?? (pieces.length > 1 ? feature : undefined);
      if (key !== undefined && !newGroups.has(key)) newGroups.set(key, groupCount++);
      for (const polygon of pieces)
        results.push(
          key !== undefined
            ? { ...feature, polygon, group: newGroups.get(key) }
            : polygon === feature.polygon
              ? feature
              : { ...feature, polygon },
        );
    }
    return results;
  }
  return { counts, makeValid };
}

function removeRepeatedPoints(ring: Ring, tolerance: number): Ring {
  const differsFromNext = (point: Ring[number], i: number) => {
    const next = ring[(i + 1) % ring.length];
    return Math.abs(point[0] - next[0]) > tolerance || Math.abs(point[1] - next[1]) > tolerance;
  };
  return ring.every(differsFromNext) ? ring : ring.filter(differsFromNext);
}

function isValid(polygon: Polygon): boolean {
  const [outer, ...holes] = polygon;
  return (
    polygon.every(({ length }) => length >= 3) &&
    getArea(polygon) > MIN_AREA_M2 &&
    hasClearance(polygon, MIN_CLEARANCE_METRES) &&
    holes.every((hole) => containsPoint([outer, ...holes.filter((other) => other !== hole)], hole[0]))
  );
}

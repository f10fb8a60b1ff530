import { addPoints } from '../../geometry/lines.ts';
import { createLocalClipper } from '../../geometry/local-clip.ts';
import { createOverlapFinder } from '../../geometry/overlaps.ts';
import { getTotalArea, intersect, offsetPolygons, subtract } from '../../geometry/overlay.ts';
import { getArea, getBounds, mapPoints, type Point, type Polygon } from '../../geometry/polygon.ts';
import { roundTo } from '../features.ts';
import type { Feature } from '../shape.ts';
import { type Comparison, createFinding, getBuildingName } from './finding.ts';
import { estimateShift } from './survey-shift.ts';

export interface ChangeOptions {
  /** A strip up to this width in metres is a difference in tracing. */
  readonly tolerance: number;
  /** The ground that each survey covers. By default, all of it. */
  readonly covered?: readonly Polygon[];
  readonly coveredEarlier?: readonly Polygon[];
}

interface Change {
  readonly kind: 'new' | 'demolished' | 'extended' | 'reduced' | 'rebuilt' | 'unchanged' | 'not-covered';
  /** Net change of area, in m². */
  readonly area: number;
}

const MIN_CHANGE_M2 = 4;
const MIN_MATCH_OVERLAP_FRACTION = 0.3;
/** A demolished region belongs to the building with the most area within this distance of it. */
const ADJACENCY_METRES = 1;

/** Compares the outlines of another survey with `polygons`, which were surveyed on `covered`. */
function createMatcher(polygons: readonly Polygon[], tolerance: number, covered?: readonly Polygon[]) {
  const findOverlaps = createOverlapFinder(polygons);
  const clipCovered = covered && createLocalClipper(covered);
  const clipToCovered = (regions: Polygon[], [outer]: Polygon) =>
    clipCovered && regions.length > 0 ? intersect(regions, clipCovered(getBounds(outer))) : regions;
  return (polygon: Polygon) => {
    const overlaps = findOverlaps(polygon);
    const matches = overlaps
      .filter(({ other, shared }) => shared > MIN_MATCH_OVERLAP_FRACTION * Math.min(getArea(polygon), getArea(other)))
      .map(({ other }) => other);
    const unroofed = clipToCovered(
      subtract(
        [polygon],
        overlaps.map(({ other }) => other),
      ),
      polygon,
    );
    return {
      matches,
      isCovered: matches.length > 0 || getTotalArea(clipToCovered([polygon], polygon)) > getArea(polygon) / 2,
      /** The regions of `polygon` where `polygons` have no roof, without slivers. */
      unmatchedRegions: offsetPolygons(offsetPolygons(unroofed, -tolerance / 2), tolerance / 2),
    };
  };
}

/** Gives each building a `change`, and appends the demolished ones. A common shift between the surveys is removed. */
export function compareWithEarlier(
  buildings: readonly Feature[],
  earlier: readonly Feature[],
  { tolerance, covered, coveredEarlier }: ChangeOptions,
): Comparison & { shift: Point } {
  const currentPolygons = buildings.map(({ polygon }) => polygon);
  const shift = estimateShift(
    currentPolygons,
    earlier.map(({ polygon }) => polygon),
  );
  const earlierPolygons = earlier.map(({ polygon }) => mapPoints(polygon, (point) => addPoints(point, shift)));
  const matchInCurrent = createMatcher(currentPolygons, tolerance, covered);
  const matchInEarlier = createMatcher(earlierPolygons, tolerance, coveredEarlier);

  const lostAreas = new Map<Polygon, number>();
  const absent = earlierPolygons.flatMap((polygon, index) => {
    const { matches, isCovered, unmatchedRegions } = matchInCurrent(polygon);
    if (matches.length === 0) {
      const change: Change = isCovered
        ? { kind: 'demolished', area: -getArea(polygon) }
        : { kind: 'not-covered', area: 0 };
      return [{ feature: earlier[index], index, change }];
    }
    for (const region of unmatchedRegions) {
      const owner = findAdjacent(region, matches);
      lostAreas.set(owner, (lostAreas.get(owner) ?? 0) + getArea(region));
    }
    return [];
  });
  const present = buildings.map((feature, index) => {
    const { matches, isCovered, unmatchedRegions } = matchInEarlier(feature.polygon);
    let change: Change = isCovered ? { kind: 'new', area: getArea(feature.polygon) } : { kind: 'not-covered', area: 0 };
    if (matches.length > 0)
      change = classifyChange(getTotalArea(unmatchedRegions), lostAreas.get(feature.polygon) ?? 0);
    return { feature, index, change };
  });

  const results = [...present, ...absent];
  const all = results.map(({ feature, change }) => ({
    ...feature,
    attributes: { ...feature.attributes, change: change.kind, change_m2: roundTo(change.area, 2) },
  }));
  const findings = results.flatMap(({ feature, index, change: { kind, area } }) => {
    if (kind === 'unchanged' || kind === 'not-covered') return [];
    const attributes = { building: getBuildingName(feature, index), change_m2: roundTo(area, 2) };
    return [createFinding(kind, { polygon: feature.polygon, attributes })];
  });
  return { findings, all, shift };
}

function findAdjacent(region: Polygon, candidates: readonly Polygon[]): Polygon {
  if (candidates.length === 1) return candidates[0];
  const surroundings = offsetPolygons([region], ADJACENCY_METRES);
  const areas = candidates.map((candidate) => getTotalArea(intersect([candidate], surroundings)));
  return candidates[areas.indexOf(Math.max(...areas))];
}

/** A building is rebuilt if the area that moved is significant, and exceeds the net change. */
function classifyChange(gainedArea: number, lostArea: number): Change {
  const area = gainedArea - lostArea;
  if (Math.min(gainedArea, lostArea) >= Math.max(MIN_CHANGE_M2, Math.abs(area))) return { kind: 'rebuilt', area };
  if (Math.abs(area) < MIN_CHANGE_M2) return { kind: 'unchanged', area: 0 };
  return { kind: area > 0 ? 'extended' : 'reduced', area };
}

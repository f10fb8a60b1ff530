import { getCoveredArea, intersect } from '../geometry/overlay.ts';
import { getArea, getBounds, type Polygon, type Ring } from '../geometry/polygon.ts';
import { indexPolygons, type SpatialIndex } from '../geometry/polygon-index.ts';
import type { Survey } from './survey.ts';

const indexCache = new WeakMap<readonly Polygon[], SpatialIndex<Polygon>>();

/** The polygons whose bounds intersect those of `points`. The index is cached, so `polygons` must be immutable. */
export function findPolygonsNear(polygons: readonly Polygon[], points: Ring): Polygon[] {
  const search = indexCache.get(polygons) ?? indexPolygons(polygons);
  indexCache.set(polygons, search);
  return search(getBounds(points));
}

/** The reviewed or work-area polygons near `ground`, in ground metres. */
export const findCoverageNear = (survey: Survey, setting: 'reviewed' | 'workArea', ground: Polygon) =>
  findPolygonsNear(survey.settings[setting], survey.toCrs(ground)[0]).map(survey.toGround);

/** The fraction of `ground` that is reviewed, or in the work area. An empty work area covers everything. */
export function computeCoveredFraction(survey: Survey, setting: 'reviewed' | 'workArea', ground: Polygon): number {
  if (survey.settings[setting].length === 0) return Number(setting === 'workArea');
  return getCoveredArea(ground, findCoverageNear(survey, setting, ground)) / getArea(ground);
}

/** A shape belongs to the work area if at least half of it is inside. */
export const isInWorkArea = (survey: Survey, ground: Polygon) =>
  computeCoveredFraction(survey, 'workArea', ground) >= 0.5;

export function clipToWorkArea(survey: Survey, ground: Polygon): Polygon[] {
  if (survey.settings.workArea.length === 0) return [ground];
  return intersect([ground], findCoverageNear(survey, 'workArea', ground));
}

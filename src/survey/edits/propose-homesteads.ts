import { getDistanceToSegment } from '../../geometry/lines.ts';
import { computeSum } from '../../geometry/numbers.ts';
import {
  containsPoint,
  expandBounds,
  getBounds,
  getEdges,
  getInteriorPoint,
  getUnionBounds,
  type Polygon,
  toBoundsPolygon,
} from '../../geometry/polygon.ts';
import { isInWorkArea } from '../coverage.ts';
import { createDraft } from '../draft.ts';
import type { Edit } from '../edit.ts';
import { findHomestead, getShapeOwner } from '../homesteads.ts';
import { isSliver } from '../overlap-rule.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { createShape, HOMESTEAD_TARGET } from './geometry-edit.ts';
import { getCommonOwner, outlineHomestead } from './homestead.ts';

/** Roofs further apart are never grouped. */
const MAX_GAP_METRES = 8;
/** Two groups that each have at least this much roof are households of their own, unless they are adjacent. */
const MIN_HOUSEHOLD_M2 = 50;
const MAX_ADJACENT_GAP_METRES = 1;
const MAX_ROOF_M2 = 300;
const MAX_EXTENT_METRES = 35;

/** The work area's buildings that have no homestead, grouped by household. Rejected proposals are not repeated. */
export function groupHouseholds(survey: Survey): Shape[][] {
  return clusterBuildings(
    survey,
    survey.listShown('buildings').filter((building) => isUnassigned(survey, building)),
  );
}

function isUnassigned(survey: Survey, building: Shape): boolean {
  const roof = survey.toGround(building.polygon);
  const isRejected = ({ status, polygon }: Shape) =>
    status === 'rejected' && containsPoint(polygon, getInteriorPoint(building.polygon));
  return (
    isInWorkArea(survey, roof) &&
    !findHomestead(survey, building) &&
    !survey.findNear('homesteads', [roof]).some(isRejected)
  );
}

/** Suggests a homestead for each of `households`. Each outline stops at those before it. */
export function proposeHomesteads(survey: Survey, households = groupHouseholds(survey)): Edit {
  // A rotated outline can reach well past the bounds of its roofs.
  const getSurroundings = (members: readonly Shape[]) => {
    const bounds = getUnionBounds(members.map(({ polygon }) => survey.toGround(polygon)));
    return toBoundsPolygon(expandBounds(bounds, 4 + (bounds.maxX - bounds.minX + bounds.maxY - bounds.minY) / 2));
  };
  const draft = createDraft(survey, households.map(getSurroundings));
  const put = households.flatMap((members) => {
    const outline = outlineHomestead(draft, members, () => true);
    if (!outline || isSliver(outline)) return [];
    const homestead: Shape = {
      ...createShape(survey, HOMESTEAD_TARGET, survey.toCrs(outline)),
      status: 'suggested',
      attributes: getCommonOwner(survey, members),
    };
    draft.apply({ put: [{ ...homestead, status: 'accepted' }] });
    return [homestead];
  });
  return { put };
}

/** Constrained single-linkage clustering: links are taken in order of gap width while the group stays one household. */
function clusterBuildings(survey: Survey, buildings: readonly Shape[]): Shape[][] {
  const groups = new Map(buildings.map((building) => [building, [building]]));
  const getRoof = ({ polygon }: Shape) => survey.toGround(polygon);
  const links = buildings.flatMap((a) =>
    survey
      .searchShown('buildings', expandBounds(getBounds(getRoof(a)[0]), MAX_GAP_METRES))
      .filter(({ shape }) => shape.id > a.id && groups.has(shape))
      .map(({ shape: b }) => ({ a, b, gap: getGap(getRoof(a), getRoof(b)) }))
      .filter(({ gap }) => gap <= MAX_GAP_METRES),
  );
  for (const { a, b, gap } of links.sort((first, second) => first.gap - second.gap)) {
    const pair = [a, b].map((building) => groups.get(building) as Shape[]);
    if (pair[0] === pair[1]) continue;
    const merged = pair.flat();
    const areas = pair.map((group) => computeSum(group.map((building) => survey.getArea(building))));
    const { minX, minY, maxX, maxY } = getUnionBounds(merged.map(getRoof));
    const isOneHousehold =
      (gap <= MAX_ADJACENT_GAP_METRES || Math.min(...areas) < MIN_HOUSEHOLD_M2) &&
      computeSum(areas) <= MAX_ROOF_M2 &&
      Math.max(maxX - minX, maxY - minY) <= MAX_EXTENT_METRES &&
      new Set(merged.flatMap((building) => getShapeOwner(survey, building) ?? [])).size <= 1;
    if (isOneHousehold) for (const building of merged) groups.set(building, merged);
  }
  return [...new Set(groups.values())];
}

/** The distance between two polygons that do not overlap. */
function getGap([a]: Polygon, [b]: Polygon): number {
  let gap = Infinity;
  for (const [points, ring] of [
    [a, b],
    [b, a],
  ])
    for (const edge of getEdges([ring]))
      for (const point of points) gap = Math.min(gap, getDistanceToSegment(point, ...edge));
  return gap;
}

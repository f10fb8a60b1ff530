import { getIntersectionArea } from '../geometry/overlay.ts';
import { containsPoint, getArea, getBounds } from '../geometry/polygon.ts';
import { type BuildingAreas, computeBuildingAreas, sumBuildingAreas } from './footprint.ts';
import { getAttribute, type Shape } from './shape.ts';
import type { Survey } from './survey.ts';

/** The shown homestead that a building is assigned to, or else the one that contains more than half of its roof. */
export function findHomestead(survey: Survey, building: Shape): Shape | undefined {
  const assigned = building.homesteadId === undefined ? undefined : survey.get('homesteads', building.homesteadId);
  if (assigned && survey.isShown(assigned)) return assigned;
  const roof = survey.toGround(building.polygon);
  const containsRoof = ({ polygon }: Shape) => {
    const isInside = building.polygon[0].every((point) => containsPoint(polygon, point));
    // A polygon without holes that contains every vertex contains the roof in practice, which saves the intersection.
    return (
      (isInside && polygon.length === 1) || getIntersectionArea(roof, survey.toGround(polygon)) > getArea(roof) / 2
    );
  };
  return survey.searchShown('homesteads', getBounds(roof[0])).find(({ shape }) => containsRoof(shape))?.shape;
}

/** The value of the `owner` field, under whatever name the survey gives it. */
export function getShapeOwner({ settings: { fields } }: Survey, { attributes }: Shape) {
  return getAttribute(attributes, fields.find(({ id }) => id === 'owner')?.name ?? 'owner');
}

/** The shown buildings of a homestead, sorted by number. */
export function getMemberBuildings(survey: Survey, homestead: Shape): Shape[] {
  const nearby = survey.findNear('buildings', [survey.toGround(homestead.polygon)]);
  return [...new Set([...nearby, ...survey.findReferrers('buildings', homestead.id)])]
    .filter((building) => survey.isShown(building) && findHomestead(survey, building)?.id === homestead.id)
    .sort((a, b) => a.number - b.number);
}

export function computeHomesteadTotals(survey: Survey, homestead: Shape): BuildingAreas & { buildingCount: number } {
  const areas = getMemberBuildings(survey, homestead).map((building) => computeBuildingAreas(survey, building));
  return { buildingCount: areas.length, ...sumBuildingAreas(areas) };
}

import { getDistanceToSegment, subtractPoints } from '../geometry/lines.ts';
import { computeSum } from '../geometry/numbers.ts';
import { CONTACT_TOLERANCE_METRES, getMidpoint, isSharedEdge, offsetEdges } from '../geometry/offset-edges.ts';
import { expandBounds, getArea, getBounds, getDistance, type Polygon, type Segment } from '../geometry/polygon.ts';
import { type Floor, getAttribute, type Shape } from './shape.ts';
import type { Survey } from './survey.ts';

// Polygons and edges are in ground metres.

/** A stored eave applies to a roof edge that is at most this far from it, so it survives small corrections. */
const MAX_EAVE_DISTANCE_METRES = 1;
const MIN_EAVE_ALIGNMENT = Math.cos(Math.PI / 9);
const MAX_STOREYS = 200;

/** The outlines of the other shown shapes in the layer whose bounds touch the shape's. */
export function findNeighbourOutlines(survey: Survey, shape: Shape): Polygon[] {
  const bounds = expandBounds(getBounds(survey.toGround(shape.polygon)[0]), CONTACT_TOLERANCE_METRES);
  return survey
    .searchShown(shape.layer, bounds)
    .filter((entry) => entry.shape.id !== shape.id)
    .map((entry) => survey.toGround(entry.shape.polygon));
}

/** The index in `building.eaves` of the eave measured for a roof edge, or -1. */
export function findEaveIndex(survey: Survey, { eaves = [] }: Shape, edge: Segment): number {
  const direction = subtractPoints(...edge);
  const distances = eaves.map((eave) => {
    const stored = survey.toGround([eave.edge])[0] as Segment;
    const [dx, dy] = subtractPoints(...stored);
    const alignment = Math.abs(dx * direction[0] + dy * direction[1]) / getDistance(...edge) / getDistance(...stored);
    return alignment > MIN_EAVE_ALIGNMENT ? getDistanceToSegment(getMidpoint(edge), ...stored) : Infinity;
  });
  const nearest = Math.min(...distances);
  return nearest <= MAX_EAVE_DISTANCE_METRES ? distances.indexOf(nearest) : -1;
}

/** A roof edge's measured eave width, or else zero for a party wall, or else the survey's default. */
export function getEaveWidth(
  survey: Survey,
  building: Shape,
  edge: Segment,
  neighbours = findNeighbourOutlines(survey, building),
): number {
  const measured = building.eaves?.[findEaveIndex(survey, building, edge)]?.width;
  return measured ?? (isSharedEdge(edge, neighbours) ? 0 : survey.settings.eaveWidth);
}

/** The roof outline inset by each wall's eave width. Undefined if the building has no eaves. */
export function getFootprint(survey: Survey, building: Shape): Polygon | undefined {
  if (building.layer !== 'buildings' || (survey.settings.eaveWidth === 0 && !building.eaves)) return undefined;
  const neighbours = findNeighbourOutlines(survey, building);
  return offsetEdges(survey.toGround(building.polygon), (edge) => -getEaveWidth(survey, building, edge, neighbours))[0];
}

/** One entry per storey. The count comes from the `storeys` field, under any name, or else from the measured floors. */
export function getFloors(survey: Survey, { attributes, floors = [] }: Shape): Floor[] {
  const name = survey.settings.fields.find(({ id }) => id === 'storeys')?.name;
  const storeys = name === undefined ? undefined : getAttribute(attributes, name);
  const isCount = Number.isInteger(storeys) && Number(storeys) > 0 && Number(storeys) <= MAX_STOREYS;
  const length = isCount ? Number(storeys) : floors.length;
  return Array.from({ length }, (_, i) => floors[i] ?? { area: null, halfArea: 0 });
}

/** In m². */
export interface BuildingAreas {
  readonly roof: number;
  /** Equals `roof` for a building without eaves. */
  readonly footprint: number;
  /** Undefined if the storey count is unknown. */
  readonly floor?: number;
}

export function computeBuildingAreas(
  survey: Survey,
  building: Shape,
  outline = getFootprint(survey, building),
): BuildingAreas {
  const roof = survey.getArea(building);
  const footprint = outline ? getArea(outline) : roof;
  const floorAreas = getFloors(survey, building).map(({ area, halfArea }) => (area ?? footprint) + halfArea / 2);
  return { roof, footprint, floor: floorAreas.length > 0 ? computeSum(floorAreas) : undefined };
}

/** The floor area is undefined unless it is known for every building, because a partial sum would pass for the total. */
export function sumBuildingAreas(areas: readonly BuildingAreas[]): BuildingAreas {
  const floors = areas.flatMap(({ floor }) => floor ?? []);
  return {
    roof: computeSum(areas.map(({ roof }) => roof)),
    footprint: computeSum(areas.map(({ footprint }) => footprint)),
    floor: areas.length > 0 && floors.length === areas.length ? computeSum(floors) : undefined,
  };
}

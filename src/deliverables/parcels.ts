import { computeSum } from '../geometry/numbers.ts';
import { getIntersectionArea } from '../geometry/overlay.ts';
import {
  containsPoint,
  expandBounds,
  getArea,
  getBounds,
  getDistance,
  getEdges,
  interpolatePoint,
  orientRings,
  type Point,
} from '../geometry/polygon.ts';
import { indexShapes, type SpatialIndex } from '../geometry/polygon-index.ts';
import { type Corner, numberCorners } from '../survey/corners.ts';
import { getRoleValue } from '../survey/field-roles.ts';
import { type Feature, isBuilding } from '../survey/shape.ts';

/** A homestead, or any polygon of a file without homesteads. In metres, with north up. */
export interface Parcel extends Feature {
  /** Its number in the survey, or else its position in the file. */
  readonly number: string;
  /** Its parcel code, or else its number. */
  readonly name: string;
  readonly corners: readonly (readonly Corner[])[];
}

export const DIRECTIONS = ['north', 'east', 'south', 'west'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Distances from a side at which to look for a neighbour, in metres. The largest spans a footpath. */
const NEIGHBOUR_DISTANCES = [0.05, 0.5, 1, 2];
const SAMPLES_PER_SIDE = 8;

/** `buildings` is empty if the polygons are themselves the parcels. */
export function listParcels(features: readonly Feature[]): { parcels: Parcel[]; buildings: Feature[] } {
  const homesteads = features.filter((feature) => !isBuilding(feature));
  const sources = homesteads.length > 0 ? homesteads : features;
  const corners = numberCorners(sources.map(({ polygon }) => polygon));
  const parcels = sources.map((feature, index) => {
    const number = String(feature.attributes.id ?? index + 1);
    return { ...feature, number, name: getRoleValue(feature, 'code') || number, corners: corners[index] };
  });
  return { parcels, buildings: homesteads.length > 0 ? features.filter(isBuilding) : [] };
}

/** The parcels beyond each side, by the compass direction that the side faces. */
export function findNeighbours(parcel: Parcel, findParcels: SpatialIndex<Parcel>): Record<Direction, Parcel[]> {
  const candidates = findParcels(expandBounds(getBounds(parcel.polygon[0]), Math.max(...NEIGHBOUR_DISTANCES)));
  const neighbours: Record<Direction, Parcel[]> = { north: [], east: [], south: [], west: [] };
  for (const [from, to] of getEdges(orientRings(parcel.polygon).slice(0, 1))) {
    const length = getDistance(from, to);
    const [east, north] = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
    const found = neighbours[DIRECTIONS.at(Math.round(Math.atan2(east, north) / (Math.PI / 2))) ?? 'north'];
    for (let sample = 0; sample < SAMPLES_PER_SIDE; sample++) {
      const [x, y] = interpolatePoint(from, to, (sample + 0.5) / SAMPLES_PER_SIDE);
      const [neighbour] = NEIGHBOUR_DISTANCES.map(
        (distance): Point => [x + east * distance, y + north * distance],
      ).flatMap((probe) => candidates.filter(({ polygon }) => containsPoint(polygon, probe)));
      if (neighbour && neighbour !== parcel && !found.includes(neighbour)) found.push(neighbour);
    }
  }
  return neighbours;
}

/** Spatial queries over the parcels and buildings of one file. */
export function indexParcels({ parcels, buildings }: ReturnType<typeof listParcels>) {
  const findBuildings = indexShapes(buildings);
  const buildingsByHomestead = Map.groupBy(buildings, ({ attributes }) => attributes.homestead);
  const listMembers = ({ polygon, attributes, group }: Parcel) => {
    // A survey's export records membership, which the user may have set for a building outside the boundary.
    if (attributes.roof_m2 !== undefined && group === undefined) return buildingsByHomestead.get(attributes.id) ?? [];
    return findBuildings(getBounds(polygon[0])).filter(
      (building) => getIntersectionArea(building.polygon, polygon) > getArea(building.polygon) / 2,
    );
  };
  const getBuiltArea = (parcel: Parcel) => computeSum(listMembers(parcel).map(({ polygon }) => getArea(polygon)));
  return { parcels, findParcels: indexShapes(parcels), findBuildings, listMembers, getBuiltArea };
}

export type ParcelIndex = ReturnType<typeof indexParcels>;

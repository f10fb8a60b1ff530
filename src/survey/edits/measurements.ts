import { getEdges, type Polygon, type Segment } from '../../geometry/polygon.ts';
import type { Edit } from '../edit.ts';
import { findEaveIndex, getFloors } from '../footprint.ts';
import { type Eave, type Floor, omitProperties, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';

// Edges and outlines are in ground metres.

export const MAX_EAVE_WIDTH_METRES = 5;

/** Sets the eave width of one roof edge. Undefined restores the survey's default. */
export const setEaveWidth = (...args: Parameters<typeof withEave>): Edit => ({ put: [withEave(...args)] });

export function withEave(survey: Survey, building: Shape, edge: Segment, width: number | undefined): Shape {
  const others = anchorEaves(survey, building, getEdges(survey.toGround(building.polygon))).filter(
    (eave) => String(eave.edge) !== String(toCrsEdge(survey, edge)),
  );
  const eaves = width === undefined ? others : [...others, { edge: toCrsEdge(survey, edge), width }];
  return { ...omitProperties(building, 'eaves'), ...(eaves.length > 0 && { eaves }), status: 'accepted' };
}

/** Moves a shape's eaves to the edges of `outline`, if that has the same vertices in new positions. */
export function carryEaves(survey: Survey, shape: Shape, outline: Polygon): Shape {
  const isCongruent = String(outline.map(({ length }) => length)) === String(shape.polygon.map(({ length }) => length));
  return shape.eaves && isCongruent ? { ...shape, eaves: anchorEaves(survey, shape, getEdges(outline)) } : shape;
}

/** One eave for each roof edge that has a measured width, placed on the edge with the same index in `edges`. */
function anchorEaves(survey: Survey, building: Shape, edges: readonly Segment[]): Eave[] {
  return getEdges(survey.toGround(building.polygon)).flatMap((edge, i) => {
    const eave = building.eaves?.[findEaveIndex(survey, building, edge)];
    return eave ? [{ edge: toCrsEdge(survey, edges[i]), width: eave.width }] : [];
  });
}

const toCrsEdge = (survey: Survey, edge: Segment) => survey.toCrs([edge])[0] as Segment;

/** Changes the measured areas of the storey at `index`, where 0 is the ground floor. */
export function setFloor(survey: Survey, building: Shape, index: number, change: Partial<Floor>): Edit {
  const floors = getFloors(survey, building).map((floor, i) => (i === index ? { ...floor, ...change } : floor));
  // Measurements above the current storey count are kept, in case the count was lowered by mistake.
  const allFloors = [...floors, ...(building.floors?.slice(floors.length) ?? [])];
  return { put: [{ ...building, floors: allFloors, status: 'accepted' }] };
}

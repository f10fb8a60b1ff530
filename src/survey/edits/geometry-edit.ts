import RBush from 'rbush';
import { getTotalArea, intersect, subtract } from '../../geometry/overlay.ts';
import { type Bounds, getArea, getBounds, getUnionBounds, type Polygon } from '../../geometry/polygon.ts';
import { combineEdits, type Edit } from '../edit.ts';
import { canBeSeparateRoof, isSliver, MIN_OVERLAP_M2 } from '../overlap-rule.ts';
import { findOverlappingShapes } from '../queries.ts';
import { HOMESTEAD, hasTypedValues, type LayerName, omitProperties, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';

/** The layer and class of new shapes. */
export interface DrawTarget {
  readonly layer: LayerName;
  readonly className: string;
}

export const HOMESTEAD_TARGET: DrawTarget = { layer: 'homesteads', className: HOMESTEAD };

export interface GeometryChange {
  readonly target: Shape | DrawTarget;
  /** Valid polygons in ground metres. The largest keeps the target's identity, and the others become new shapes. */
  readonly pieces: readonly Polygon[];
  /** For a shape that only follows a shared boundary, and which the user has therefore not reviewed. */
  readonly keepsStatus?: boolean;
}

/**
 * Sets the outlines of shapes in one layer and accepts them. Each change is clipped by those before it, and neighbours
 * are clipped by all of them, so no shapes overlap. Slivers are discarded. `absorbed` shapes are deleted.
 */
export function createGeometryEdit(
  survey: Survey,
  changes: readonly GeometryChange[],
  absorbed: readonly Shape[] = [],
): Edit {
  const occupied = new RBush<Bounds & { piece: Polygon }>();
  const findOccupied = (polygons: readonly Polygon[]) =>
    occupied.search(getUnionBounds(polygons)).map(({ piece }) => piece);
  const changedIds = new Set([...changes.map(({ target }) => target), ...absorbed].filter(isShape).map(({ id }) => id));
  const neighbours = new Set<Shape>();

  const edits = changes.map(({ target, pieces, keepsStatus }): Edit => {
    const obstacles = findOccupied(pieces);
    const isObstructed = obstacles.length > 0 && getTotalArea(intersect(pieces, obstacles)) > MIN_OVERLAP_M2;
    const kept = selectPieces(isObstructed ? pieces.flatMap((piece) => subtract([piece], obstacles)) : pieces);
    if (kept.length === 0) return isShape(target) ? swallowShape(target, deleteShape(target)) : {};
    occupied.load(kept.map((piece) => ({ ...getBounds(piece[0]), piece })));
    for (const { shape } of findOverlappingShapes(survey, target.layer, kept))
      if (!changedIds.has(shape.id)) neighbours.add(shape);
    if (!isShape(target)) return { put: kept.map((piece) => createShape(survey, target, survey.toCrs(piece))) };
    return setPieces(survey, keepsStatus ? target : { ...omitProperties(target, 'flag'), status: 'accepted' }, kept);
  });

  const neighbourEdits = [...neighbours].map((shape) => {
    const ground = survey.toGround(shape.polygon);
    const remaining = selectPieces(subtract([ground], findOccupied([ground])));
    const isCovered = shape.status === 'suggested' ? getTotalArea(remaining) < getArea(ground) / 2 : !remaining[0];
    return isCovered ? swallowShape(shape, createTombstone(shape, 'deleted')) : setPieces(survey, shape, remaining);
  });
  // An absorbed shape's attributes and eaves pass to the target, but only one set of floor areas can, and no side
  // of an open conflict.
  const keptFloors = new Set(changes.map(({ target }) => isShape(target) && target.floors));
  const swallowed = absorbed.filter(({ floors, conflicts }) => conflicts || (floors && !keptFloors.has(floors)));
  const deletions = absorbed.map((shape) => createTombstone(shape, 'deleted'));
  return combineEdits([...edits, ...neighbourEdits, ...deletions, { swallowed }]);
}

/** An accepted shape with a new id and, unless `number` is given, the next number. `polygon` is in the survey's CRS. */
export function createShape(
  survey: Survey,
  { layer, className }: DrawTarget,
  polygon: Polygon,
  number = survey.allocateNumber(layer),
): Shape {
  const id = survey.allocateId();
  return { layer, id, number, revision: 0, polygon, status: 'accepted', confidence: null, className, attributes: {} };
}

/** Only a deleted suggestion or detection suppresses later detections. A deleted drawing says nothing about the roof under it. */
export const deleteShape = (shape: Shape) =>
  createTombstone(shape, shape.confidence === null && shape.status === 'accepted' ? 'deleted' : 'rejected');

const createTombstone = (shape: Shape, status: 'rejected' | 'deleted'): Edit => ({
  put: [{ ...omitProperties(shape, 'flag'), status }],
});

const swallowShape = (shape: Shape, deletion: Edit): Edit => ({
  ...deletion,
  swallowed: hasTypedValues(shape) || shape.conflicts ? [shape] : [],
});

const isShape = (target: Shape | DrawTarget): target is Shape => 'id' in target;

const selectPieces = (pieces: readonly Polygon[]) =>
  pieces.filter((piece) => !isSliver(piece)).sort((a, b) => getArea(b) - getArea(a));

function setPieces(survey: Survey, shape: Shape, [largest, ...others]: readonly Polygon[]): Edit {
  const template = omitProperties(shape, 'versions', 'aliases', 'conflicts', 'floors', 'group');
  const kept = shape.status === 'suggested' ? others.filter(canBeSeparateRoof) : others;
  const offcuts = kept.map((piece) => ({
    ...template,
    id: survey.allocateId(),
    number: survey.allocateNumber(shape.layer),
    revision: 0,
    polygon: survey.toCrs(piece),
  }));
  return { put: [{ ...shape, polygon: survey.toCrs(largest) }, ...offcuts] };
}

import { closeGaps } from '../../geometry/closing.ts';
import { insertVertices, isSharedEdge, offsetEdges } from '../../geometry/offset-edges.ts';
import {
  bufferPolyline,
  getTotalArea,
  intersect,
  offsetPolygons,
  repairPolygon,
  subtract,
} from '../../geometry/overlay.ts';
import { expandBounds, getArea, getBounds, getEdges, type Point, type Polygon } from '../../geometry/polygon.ts';
import { reshapePolygon } from '../../geometry/reshape.ts';
import { simplifyRing } from '../../geometry/simplify.ts';
import { extendPathToBoundary, splitPolygon } from '../../geometry/split.ts';
import { SHARED_WALL_GAP, squareTogether } from '../../geometry/square-walls.ts';
import type { Edit } from '../edit.ts';
import { findNeighbourOutlines } from '../footprint.ts';
import { isSliver } from '../overlap-rule.ts';
import { findShownOverlaps, type Overlap } from '../queries.ts';
import type { LayerName, Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { combineAttributes } from './attributes.ts';
import { createGeometryEdit, type DrawTarget, type GeometryChange } from './geometry-edit.ts';

// Polygons, paths and distances are in ground metres.

const SIMPLIFY_TOLERANCE_METRES = 0.25;
export const MAX_JOIN_GAP_METRES = 1;
/** A drawn outline replaces a shape if their intersection exceeds these fractions of the shape and of the outline. */
const REDRAW_SHAPE_FRACTION = 0.5;
const REDRAW_OUTLINE_FRACTION = 0.25;

/**
 * Sets a shape's outline, or draws one. An outline drawn over most of a shown shape redraws that shape, which keeps
 * its number, class and attributes. `ground` may self-intersect.
 */
export function setOutline(survey: Survey, target: Shape | DrawTarget, ground: Polygon): Edit {
  const pieces = repairPolygon(ground);
  const isRedrawn = ({ ground: previous, overlapArea }: Overlap) =>
    overlapArea > REDRAW_SHAPE_FRACTION * getArea(previous) &&
    overlapArea > REDRAW_OUTLINE_FRACTION * getTotalArea(pieces);
  const redrawn = 'id' in target ? undefined : findShownOverlaps(survey, target.layer, pieces).find(isRedrawn);
  return applyChanges(survey, [{ target: redrawn?.shape ?? target, pieces }]);
}

/** Skips each change that would leave only slivers, so no shape is deleted by reshaping it. */
export const applyChanges = (survey: Survey, changes: readonly GeometryChange[]) =>
  createGeometryEdit(
    survey,
    changes.filter(({ pieces }) => pieces.some((piece) => !isSliver(piece))),
  );

const transformShapes = (survey: Survey, shapes: readonly Shape[], transform: (ground: Polygon) => Polygon[]) =>
  applyChanges(
    survey,
    shapes.map((target) => ({ target, pieces: transform(survey.toGround(target.polygon)) })),
  );

/** Subtracts `cuts` from every shown shape of a layer. */
export function cutShapes(survey: Survey, layer: LayerName, cuts: readonly Polygon[]): Edit {
  const overlaps = findShownOverlaps(survey, layer, cuts);
  return createGeometryEdit(
    survey,
    overlaps.map(({ shape, ground }) => ({ target: shape, pieces: subtract([ground], cuts) })),
  );
}

/** If `path` crosses no shape completely, it is extended to the boundary of the shape that contains most of it. */
export function splitShapes(survey: Survey, layer: LayerName, path: readonly Point[]): Edit {
  const stroke = bufferPolyline(path, 0.01);
  const crossed = findShownOverlaps(survey, layer, stroke, 0);
  const splitEach = (overlaps: readonly Overlap[], getPath: (ground: Polygon) => readonly Point[]) =>
    overlaps
      .map(({ shape, ground }) => ({ target: shape, pieces: splitPolygon(ground, getPath(ground)) }))
      .filter(({ pieces }) => pieces.length > 1);
  const changes = splitEach(crossed, () => path);
  if (changes.length > 0) return applyChanges(survey, changes);
  const containing = crossed.filter(
    ({ ground }) => getTotalArea(intersect([ground], stroke)) > getTotalArea(stroke) / 2,
  );
  return applyChanges(
    survey,
    splitEach(containing, (ground) => extendPathToBoundary(path, ground)),
  );
}

/** Joins shapes into the largest one. Returns undefined if a gap is wider than `MAX_JOIN_GAP_METRES`. */
export function joinShapes(survey: Survey, shapes: readonly Shape[]): Edit | undefined {
  const sorted = shapes.toSorted((a, b) => survey.getArea(b) - survey.getArea(a));
  const grounds = sorted.map(({ polygon }) => survey.toGround(polygon));
  // The smallest closing that connects the shapes fills the fewest notches.
  const pieces = [0.02, 0.3, MAX_JOIN_GAP_METRES]
    .map((gap) => closeGaps(grounds, gap))
    .find(({ length }) => length === 1);
  return pieces && createGeometryEdit(survey, [{ target: combineAttributes(sorted), pieces }], sorted.slice(1));
}

export function simplifyShapes(survey: Survey, shapes: readonly Shape[]): Edit {
  return transformShapes(survey, shapes, (ground) => {
    const rings = ground.map((ring) => simplifyRing(ring, SIMPLIFY_TOLERANCE_METRES));
    return repairPolygon(rings.map((ring, i) => (ring.length >= 3 ? ring : ground[i])));
  });
}

/** Moves walls outwards, or inwards for negative `metres`. Party walls do not move, and growth stops at neighbours. */
export function offsetShapes(survey: Survey, shapes: readonly Shape[], metres: number): Edit {
  return applyChanges(
    survey,
    shapes.map((target) => {
      const outline = survey.toGround(target.polygon);
      const neighbours = findNeighbourOutlines(survey, target);
      const noded = insertVertices(outline, neighbours.flat(2));
      const moved = getEdges(noded).some((edge) => isSharedEdge(edge, neighbours))
        ? offsetEdges(noded, (edge) => (isSharedEdge(edge, neighbours) ? 0 : metres))
        : offsetPolygons([outline], metres);
      const others = findShownOverlaps(survey, target.layer, moved).filter(({ shape }) => shape.id !== target.id);
      const clipped = subtract(
        moved,
        others.map(({ ground }) => ground),
      );
      return { target, pieces: metres > 0 ? clipped.slice(0, 1) : clipped };
    }),
  );
}

/** Reshapes the shape that `path` crosses twice, preferring those in `selection`. Undefined if there is none. */
export function reshapeByLine(
  survey: Survey,
  layer: LayerName,
  path: readonly Point[],
  selection: readonly Shape[] = [],
): Edit | undefined {
  const crossed = findShownOverlaps(survey, layer, bufferPolyline(path, 0.01), 0);
  const selected = crossed.filter(({ shape }) => selection.includes(shape));
  for (const { shape, ground } of selected.length > 0 ? selected : crossed) {
    const outline = reshapePolygon(ground, path);
    if (outline) return applyChanges(survey, [{ target: shape, pieces: [outline] }]);
  }
  return undefined;
}

/** Squares each connected group of `shapes` together. A wall shared with another shape moves in both. */
export function squareShapes(survey: Survey, shapes: readonly Shape[]): Edit {
  const selected = new Set(shapes);
  const pending = new Set(shapes);
  const outlines = new Map<Shape, Polygon>();
  for (const first of pending) {
    const group = new Set([first]);
    const neighbours = new Set<Shape>();
    for (const member of group) {
      pending.delete(member);
      for (const other of findAdjacentShapes(survey, member))
        (pending.has(other) || group.has(other) ? group : neighbours).add(other);
    }
    const members = [...group, ...neighbours];
    const before = members.map((shape) => outlines.get(shape) ?? survey.toGround(shape.polygon));
    squareTogether(before.slice(0, group.size), before.slice(group.size)).forEach((ground, i) => {
      if (ground !== before[i]) outlines.set(members[i], ground);
    });
  }
  return applyChanges(
    survey,
    [...outlines].map(([target, ground]) => ({
      target,
      pieces: repairPolygon(ground),
      keepsStatus: !selected.has(target),
    })),
  );
}

function findAdjacentShapes(survey: Survey, shape: Shape): Shape[] {
  const ground = survey.toGround(shape.polygon);
  if (survey.searchShown(shape.layer, expandBounds(getBounds(ground[0]), SHARED_WALL_GAP)).length < 2) return [];
  return findShownOverlaps(survey, shape.layer, offsetPolygons([ground], SHARED_WALL_GAP))
    .map((overlap) => overlap.shape)
    .filter(({ id }) => id !== shape.id);
}

import { findNearest } from '../../../geometry/lines.ts';
import {
  getDistance,
  getSignedArea,
  interpolatePoint,
  type Point,
  type Polygon,
  type Ring,
  type Segment,
} from '../../../geometry/polygon.ts';
import type { VertexRef } from '../../../survey/edits/topology.ts';
import type { ToolContext, ToolPointerEvent } from './tool.ts';

/** With more shapes selected, corner handles would hide the map. */
export const MAX_EDITABLE_SHAPES = 12;

/** A corner of a selected shape, and the edge that starts at it. */
export interface Corner extends VertexRef {
  readonly ring: Ring;
  readonly edge: Segment;
  /** The shape's polygon with this ring replaced, or removed if `ring` is undefined. */
  replaceRing(ring?: Ring): Polygon;
}

export function listEditableCorners(context: ToolContext): Corner[] {
  const shapes = context.getSelection();
  return (shapes.length > MAX_EDITABLE_SHAPES ? [] : shapes).flatMap((shape) => {
    const polygon = context.survey.toGround(shape.polygon);
    return polygon.flatMap((ring, ringIndex) =>
      ring.map((point, index) => ({
        shape,
        ring,
        ringIndex,
        index,
        edge: [point, ring[(index + 1) % ring.length]] as const,
        replaceRing: (newRing?: Ring) => (newRing ? polygon.with(ringIndex, newRing) : polygon.toSpliced(ringIndex, 1)),
      })),
    );
  });
}

export const findCorner = (context: ToolContext, { position, hitToleranceMetres }: ToolPointerEvent) =>
  findNearest(listEditableCorners(context), ({ edge }) => edge[0], position, hitToleranceMetres);

/** Minimum length of an edge with an insert handle, in hit tolerances. */
const MIN_HANDLE_EDGE_LENGTH = 5;
/** Distance from the edge to its insert handle, in hit tolerances. Over 2, their hit areas do not overlap. */
const HANDLE_OFFSET = 2.1;

/**
 * The handle that inserts a corner into an edge. It lies outside the shape, beside the edge's midpoint, so that a drag
 * anywhere on the edge moves the wall. Short edges have none.
 */
export function getInsertHandle({ edge, ring, ringIndex }: Corner, hitToleranceMetres: number): Point | undefined {
  const [[startX, startY], [endX, endY]] = edge;
  const length = getDistance(...edge);
  if (length <= MIN_HANDLE_EDGE_LENGTH * hitToleranceMetres) return undefined;
  const outwardSign = getSignedArea(ring) > 0 === (ringIndex === 0) ? 1 : -1;
  const scale = (outwardSign * HANDLE_OFFSET * hitToleranceMetres) / length;
  const [x, y] = interpolatePoint(...edge, 0.5);
  return [x + scale * (endY - startY), y - scale * (endX - startX)];
}

import { getParallelLine, getPerpendicularLine, getSegments, projectOntoLine } from '../../../geometry/lines.ts';
import { getMidpoint } from '../../../geometry/offset-edges.ts';
import type { Point, Ring, Segment } from '../../../geometry/polygon.ts';
import { applyOutlines, type Outlines, planEdgeMove, planVertexMove } from '../../../survey/edits/topology.ts';
import { commitOutline } from './commit-outline.ts';
import type { Corner } from './corners.ts';
import { constrainDistance, type DragHandler, type DragResult } from './drag.ts';
import { createLengthLabels } from './labels.ts';
import type { ToolContext } from './tool.ts';

// Shapes that share the dragged corner or wall follow it, unless Ctrl is held.

/** The ring's vertices at `offsets` from `index`, wrapping around. */
const getVertices = (ring: Ring, index: number, offsets: readonly number[]) =>
  offsets.map((offset) => ring[(index + offset + 2 * ring.length) % ring.length]);

/** `labelledOffsets` are the vertices, relative to the corner, between which lengths are shown. */
function createResult(
  context: ToolContext,
  { ringIndex, index }: Corner,
  outlines: Outlines,
  labelledOffsets: readonly number[],
  snappedTo?: Point,
): DragResult {
  const polygons = [...outlines.values()];
  const ring = polygons[0][ringIndex];
  const labels = createLengthLabels(getSegments(getVertices(ring, index, labelledOffsets)));
  return {
    preview: { polygons, handles: ring, labels, snappedTo },
    commit: () => commitOutline(context, applyOutlines(context.survey, outlines)),
  };
}

/** With `isInserted`, drags a new corner out of the edge that starts at `corner`. */
export function createCornerDrag(context: ToolContext, corner: Corner, isInserted: boolean): DragHandler {
  const origin = isInserted ? getMidpoint(corner.edge) : corner.edge[0];
  const guides = [isInserted ? [-1, 0] : [-2, -1], [2, 1]].flatMap((offsets) => {
    const adjacentEdge = getVertices(corner.ring, corner.index, offsets) as unknown as Segment;
    return [getPerpendicularLine(adjacentEdge, adjacentEdge[1]), getParallelLine(adjacentEdge, adjacentEdge[1])];
  });
  return (event, typedMetres) => {
    const plan = (position: Point) =>
      planVertexMove(context.survey, corner, position, { isInserted, isDetached: event.isCtrl });
    const snappedTo = context.snap(event, guides, [...plan(event.position).keys()]);
    const position = constrainDistance(origin, snappedTo ?? event.position, typedMetres);
    return createResult(context, corner, plan(position), isInserted ? [0, 1, 2] : [-1, 0, 1], snappedTo);
  };
}

export function createWallDrag(context: ToolContext, corner: Corner): DragHandler {
  return (event, typedMetres) => {
    const plan = (position: Point) => planEdgeMove(context.survey, corner, position, { isDetached: event.isCtrl });
    const snappedTo = context.snap(event, [], [...plan(event.position).keys()]);
    const target = snappedTo ?? event.position;
    const position = constrainDistance(projectOntoLine(target, ...corner.edge), target, typedMetres);
    return createResult(context, corner, plan(position), [-1, 0, 1, 2], snappedTo);
  };
}

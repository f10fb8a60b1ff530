import { createRotation, transformPoint } from '../../../geo/affine.ts';
import { addPoints, findNearest, subtractPoints } from '../../../geometry/lines.ts';
import { getUnionBounds, mapPoints, type Point } from '../../../geometry/polygon.ts';
import { getCentre, moveShapes } from '../../../survey/edits/transforms.ts';
import { MAX_EDITABLE_SHAPES } from './corners.ts';
import { constrainDistance, type DragHandler, type DragResult } from './drag.ts';
import { createLengthLabels } from './labels.ts';
import type { ToolContext, ToolPreview } from './tool.ts';

const MAX_SNAPPING_CORNERS = 60;
/** Distance from the selection's bounds to the rotation handle, in hit tolerances. It clears the insert handles. */
const ROTATION_HANDLE_OFFSET = 5;

const getOutlines = ({ survey, getSelection }: ToolContext) =>
  getSelection().map(({ polygon }) => survey.toGround(polygon));

function createResult(context: ToolContext, transform: (point: Point) => Point, preview: ToolPreview): DragResult {
  return {
    preview: { ...preview, polygons: getOutlines(context).map((polygon) => mapPoints(polygon, transform)) },
    commit: () => context.commit(moveShapes(context.survey, context.getSelection(), transform)),
  };
}

export function createMoveDrag(context: ToolContext, origin: Point): DragHandler {
  const shapes = context.getSelection();
  const corners = getOutlines(context)
    .flatMap(([outerRing]) => outerRing)
    .slice(0, MAX_SNAPPING_CORNERS);
  return (event, typedMetres) => {
    const pointerOffset = subtractPoints(constrainDistance(origin, event.position, typedMetres), origin);
    const snaps = (typedMetres === undefined ? corners : []).flatMap((corner) => {
      const snappedTo = context.snap({ ...event, position: addPoints(corner, pointerOffset) }, [], shapes);
      return snappedTo ? [{ snappedTo, offset: subtractPoints(snappedTo, corner) }] : [];
    });
    const { offset = pointerOffset, snappedTo } =
      findNearest(snaps, (snap) => snap.offset, pointerOffset, Infinity) ?? {};
    const labels = createLengthLabels([[origin, addPoints(origin, offset)]]);
    return createResult(context, (point) => addPoints(point, offset), { labels, snappedTo });
  };
}

/** North of the selection. */
export function getRotationHandle(context: ToolContext, hitToleranceMetres: number): Point | undefined {
  const { length } = context.getSelection();
  if (length === 0 || length > MAX_EDITABLE_SHAPES) return undefined;
  const { minX, maxX, maxY } = getUnionBounds(getOutlines(context));
  return [(minX + maxX) / 2, maxY + ROTATION_HANDLE_OFFSET * hitToleranceMetres];
}

/** Rotates the selection about its centre. A typed value is in degrees, in the direction of the drag. */
export function createRotateDrag(context: ToolContext, origin: Point): DragHandler {
  const pivot = getCentre(context.survey, context.getSelection());
  const [startX, startY] = subtractPoints(origin, pivot);
  return ({ position }, typedDegrees) => {
    const [x, y] = subtractPoints(position, pivot);
    const draggedDegrees = (Math.atan2(startX * y - startY * x, startX * x + startY * y) * 180) / Math.PI;
    const degrees = typedDegrees === undefined ? draggedDegrees : Math.sign(draggedDegrees) * typedDegrees;
    const rotation = createRotation((degrees * Math.PI) / 180);
    const rotate = (point: Point) => addPoints(pivot, transformPoint(rotation, subtractPoints(point, pivot)));
    const labels = [{ position: pivot, text: `${Math.abs(degrees).toFixed(1)}°` }];
    return createResult(context, rotate, { path: [pivot, position], labels });
  };
}

import { findNearest, projectOntoSegment } from '../../../geometry/lines.ts';
import { containsPoint, getBounds, getDistance, type Point, toBoundsPolygon } from '../../../geometry/polygon.ts';
import { findShownOverlaps } from '../../../survey/queries.ts';
import type { Shape } from '../../../survey/shape.ts';
import { findCorner, getInsertHandle, listEditableCorners } from './corners.ts';
import type { DragHandler } from './drag.ts';
import { createCornerDrag, createWallDrag } from './reshape-drags.ts';
import type { ToolContext, ToolPointerEvent } from './tool.ts';
import { createMoveDrag, createRotateDrag, getRotationHandle } from './transform-drags.ts';

/** Hit-tests the selection: corners first, then walls, insert handles, the rotation handle and interiors. */
export function findDragHandler(context: ToolContext, event: ToolPointerEvent): DragHandler | undefined {
  const { position, hitToleranceMetres } = event;
  const corner = findCorner(context, event);
  if (corner) return createCornerDrag(context, corner, false);

  const corners = listEditableCorners(context);
  const wall = findNearest(corners, ({ edge }) => projectOntoSegment(position, ...edge), position, hitToleranceMetres);
  if (wall) return createWallDrag(context, wall);

  const handles = corners.flatMap((start) => {
    const point = getInsertHandle(start, hitToleranceMetres);
    return point ? [{ start, point }] : [];
  });
  const start = findNearest(handles, ({ point }) => point, position, hitToleranceMetres)?.start;
  if (start) return createCornerDrag(context, start, true);

  const rotationHandle = getRotationHandle(context, hitToleranceMetres);
  if (rotationHandle && getDistance(rotationHandle, position) < hitToleranceMetres)
    return createRotateDrag(context, position);

  const isInside = context
    .getSelection()
    .some(({ polygon }) => containsPoint(context.survey.toGround(polygon), position));
  return isInside ? createMoveDrag(context, position) : undefined;
}

/** Selects `initialSelection` and the shapes that the dragged box overlaps. */
export function createBoxDrag(context: ToolContext, origin: Point, initialSelection: readonly Shape[]): DragHandler {
  return ({ position }) => {
    const box = toBoundsPolygon(getBounds([origin, position]));
    const findShapesInBox = () =>
      findShownOverlaps(context.survey, context.getDrawTarget().layer, [box], 0).map(({ shape }) => shape);
    return {
      preview: { polygons: [box] },
      commit: () => context.setSelection([...initialSelection, ...findShapesInBox()]),
    };
  };
}

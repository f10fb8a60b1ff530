import { findNearest, projectOntoSegment } from '../../../geometry/lines.ts';
import { findShapeAt } from '../../../survey/queries.ts';
import { findCorner, listEditableCorners } from './corners.ts';
import type { ToolContext, ToolPointerEvent, ToolPreview } from './tool.ts';

/** Shows what a press at the pointer would act on: a selected corner, wall or shape, or a shape to select. */
export function getHoverFeedback(
  context: ToolContext,
  event: ToolPointerEvent,
): Pick<ToolPreview, 'cursor' | 'highlight'> {
  const { position, hitToleranceMetres } = event;
  if (findCorner(context, event)) return { cursor: 'move' };
  const corners = listEditableCorners(context);
  const wall = findNearest(corners, ({ edge }) => projectOntoSegment(position, ...edge), position, hitToleranceMetres);
  if (wall) return { cursor: 'move', highlight: wall.edge };

  const shape = findShapeAt(context.survey, context.getDrawTarget().layer, position);
  if (!shape) return {};
  if (context.getSelection().includes(shape)) return { cursor: 'move' };
  const [ring] = context.survey.toGround(shape.polygon);
  return { cursor: 'pointer', highlight: [...ring, ring[0]] };
}

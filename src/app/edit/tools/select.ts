import { MousePointer2, SquareDashedMousePointer } from 'lucide-react';
import { moveBuilding } from '../../../survey/edits/homestead.ts';
import { setOutline } from '../../../survey/edits/reshaping.ts';
import { findShapeAt } from '../../../survey/queries.ts';
import { t } from '../../language/translate.ts';
import { findCorner, getInsertHandle, listEditableCorners } from './corners.ts';
import type { DragHandler } from './drag.ts';
import { createBoxDrag, findDragHandler } from './drag-handlers.ts';
import { getHoverFeedback } from './hover-feedback.ts';
import type { Tool, ToolContext, ToolPointerEvent, ToolSession } from './tool.ts';
import { getRotationHandle } from './transform-drags.ts';
import { appendKey } from './typed-number.ts';
import { createWallInput } from './wall-input.ts';

/** Removing a corner of a triangular courtyard removes the courtyard. A triangular outer ring is left unchanged. */
function removeCorner(context: ToolContext, event: ToolPointerEvent): void {
  const corner = findCorner(context, event);
  if (!corner) return;
  const remainingRing = corner.ring.length > 3 ? corner.ring.toSpliced(corner.index, 1) : undefined;
  if (remainingRing || corner.ringIndex > 0)
    context.commit(setOutline(context.survey, corner.shape, corner.replaceRing(remainingRing)));
}

/** Moves the clicked roof to the selected homestead. Returns false unless there is exactly one of each. */
function moveRoof(context: ToolContext, { position }: ToolPointerEvent): boolean {
  const [homestead, ...others] = context.getSelection();
  const building = findShapeAt(context.survey, 'buildings', position);
  if (homestead?.layer !== 'homesteads' || others.length > 0 || !building) return false;
  context.commit(moveBuilding(context.survey, building, homestead));
  return true;
}

function createSelectSession(context: ToolContext, isBoxOnly: boolean): ToolSession {
  const wallInput = createWallInput(context);
  let pressEvent: ToolPointerEvent | undefined;
  let dragHandler: DragHandler | undefined;
  let dragEvent: ToolPointerEvent | undefined;
  let hoverEvent: ToolPointerEvent | undefined;
  let typedValue = '';
  const createDragHandler = (event: ToolPointerEvent) =>
    event.isShift || isBoxOnly
      ? createBoxDrag(context, event.position, event.isShift ? context.getSelection() : [])
      : findDragHandler(context, event);
  const getDragResult = () => dragEvent && dragHandler?.(dragEvent, Number(typedValue) || undefined);
  const resetDragState = () => {
    pressEvent = undefined;
    dragHandler = undefined;
    dragEvent = undefined;
    typedValue = '';
  };
  const finishDrag = () => {
    const result = getDragResult();
    resetDragState();
    result?.commit();
  };

  return {
    hover(event) {
      hoverEvent = event;
    },
    press(event) {
      hoverEvent = undefined;
      pressEvent = createDragHandler(event) && event;
      return pressEvent !== undefined;
    },
    drag(event) {
      // Created after the press has blurred any input, whose commit changes the selected shapes.
      dragHandler ??= pressEvent && createDragHandler(pressEvent);
      dragEvent = dragHandler && event;
    },
    release: finishDrag,
    key(key) {
      if (!dragEvent) return wallInput.key(key);
      if (key === 'Enter') finishDrag();
      else typedValue = appendKey(typedValue, key.replace('Ctrl+', '')) ?? typedValue;
      // Other commands would change the shapes under the drag.
      return key !== 'Escape';
    },
    click(event) {
      if (event.isAlt) return removeCorner(context, event);
      if (event.isCtrl && moveRoof(context, event)) return;
      if (!event.isShift && (findCorner(context, event) || (!isBoxOnly && wallInput.click(event)))) return;
      const shape = findShapeAt(context.survey, context.getDrawTarget().layer, event.position);
      const selection = event.isShift ? context.getSelection() : [];
      const otherShapes = selection.filter((other) => other !== shape);
      context.setSelection(!shape || selection.includes(shape) ? otherShapes : [...otherShapes, shape]);
    },
    doubleClick: (event) => event.isAlt || removeCorner(context, event),
    cancel() {
      if (wallInput.cancel()) return true;
      const hadState = dragEvent !== undefined || context.getSelection().length > 0;
      if (!pressEvent) context.setSelection([]);
      resetDragState();
      return hadState;
    },
    getPreview(hitToleranceMetres) {
      const preview = getDragResult()?.preview;
      if (preview && dragEvent) {
        const typedLabels = typedValue === '' ? [] : [{ position: dragEvent.position, text: `${typedValue} ↵` }];
        return { ...preview, labels: [...(preview.labels ?? []), ...typedLabels] };
      }
      const corners = isBoxOnly ? [] : listEditableCorners(context);
      return {
        handles: corners.map(({ edge }) => edge[0]),
        midpoints: corners.map((corner) => getInsertHandle(corner, hitToleranceMetres)).filter((point) => !!point),
        rotationHandle: isBoxOnly ? undefined : getRotationHandle(context, hitToleranceMetres),
        ...wallInput.getPreview(hitToleranceMetres),
        ...(hoverEvent && !isBoxOnly && getHoverFeedback(context, hoverEvent)),
      };
    },
  };
}

export const selectTool: Tool = {
  label: t`Select and edit`,
  key: 'V',
  Icon: MousePointer2,
  hint: t`Click to select. Drag a corner, a wall or the whole, and type a distance. Ctrl detaches a shared wall. Click a length to type it.`,
  start: (context) => createSelectSession(context, false),
};

export const boxTool: Tool = {
  label: t`Select by box`,
  key: 'X',
  Icon: SquareDashedMousePointer,
  hint: t`Drag a box to select all that it touches. Shift adds to the selection.`,
  start: (context) => createSelectSession(context, true),
};

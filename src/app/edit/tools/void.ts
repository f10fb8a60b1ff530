import { CircleOff } from 'lucide-react';
import { editVoid } from '../../../survey/edits/void.ts';
import { t } from '../../language/translate.ts';
import { COLOURS } from '../../map/colours.ts';
import { BRUSH_SIZE_OPTION, createStrokeSession } from './stroke-session.ts';
import type { Tool } from './tool.ts';

export const voidTool: Tool = {
  label: t`Void brush`,
  key: 'Shift+B',
  Icon: CircleOff,
  hint: t`Drag over ground that training should ignore. Shift-drag clears it. Buildings on void are still labels.`,
  options: [BRUSH_SIZE_OPTION],
  start(context) {
    let mode: 'paint' | 'clear' = 'paint';
    const session = createStrokeSession(
      context,
      (stroke) => context.commit(editVoid(context.survey, stroke, mode)),
      COLOURS.ignored,
    );
    return {
      ...session,
      press(event) {
        mode = event.isShift ? 'clear' : 'paint';
        return session.press?.(event) ?? false;
      },
    };
  },
};

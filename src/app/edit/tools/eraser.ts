import { Eraser } from 'lucide-react';
import { eraseStroke } from '../../../survey/edits/strokes.ts';
import { t } from '../../language/translate.ts';
import { COLOURS } from '../../map/colours.ts';
import { BRUSH_SIZE_OPTION, createStrokeSession } from './stroke-session.ts';
import type { Tool } from './tool.ts';

export const eraserTool: Tool = {
  label: t`Eraser`,
  key: 'E',
  Icon: Eraser,
  hint: t`Drag to trim a building or cut it in two. [ and ] set the size. Right-drag or Space moves the map.`,
  options: [BRUSH_SIZE_OPTION],
  start: (context) =>
    createStrokeSession(
      context,
      (stroke) => context.commit(eraseStroke(context.survey, context.getDrawTarget(), stroke)),
      COLOURS.alarm,
    ),
};

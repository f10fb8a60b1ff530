import { Paintbrush } from 'lucide-react';
import { paintStroke } from '../../../survey/edits/strokes.ts';
import { t } from '../../language/translate.ts';
import { commitOutline } from './commit-outline.ts';
import { BRUSH_SIZE_OPTION, createStrokeSession } from './stroke-session.ts';
import type { Tool } from './tool.ts';

export const brushTool: Tool = {
  label: t`Brush`,
  key: 'B',
  Icon: Paintbrush,
  hint: t`Drag to add to a building, join two or start one. [ and ] set the size. Right-drag or Space moves the map.`,
  hasClassOption: true,
  options: [BRUSH_SIZE_OPTION],
  start: (context) =>
    createStrokeSession(context, (stroke) =>
      commitOutline(context, paintStroke(context.survey, context.getDrawTarget(), stroke)),
    ),
};

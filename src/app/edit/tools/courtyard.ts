import { SquareSquare } from 'lucide-react';
import { repairPolygon } from '../../../geometry/overlay.ts';
import { cutShapes } from '../../../survey/edits/reshaping.ts';
import { t } from '../../language/translate.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

export const courtyardTool: Tool = {
  label: t`Cut a courtyard`,
  key: 'C',
  Icon: SquareSquare,
  hint: t`Click the corners of a courtyard or a notch to cut it out. Click the first or press Enter to finish.`,
  start: (context) =>
    createPathSession(context, {
      isClosed: true,
      finish: (ring) => context.commit(cutShapes(context.survey, context.getDrawTarget().layer, repairPolygon([ring]))),
    }),
};

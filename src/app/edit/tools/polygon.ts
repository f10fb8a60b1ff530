import { Pentagon } from 'lucide-react';
import { setOutline } from '../../../survey/edits/reshaping.ts';
import { t } from '../../language/translate.ts';
import { commitOutline } from './commit-outline.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

export const polygonTool: Tool = {
  label: t`Polygon`,
  key: 'P',
  Icon: Pentagon,
  hint: t`Click each corner, or type a length and Enter. Click the first corner or press Enter to finish.`,
  hasClassOption: true,
  start: (context) =>
    createPathSession(context, {
      isClosed: true,
      finish: (ring) => commitOutline(context, setOutline(context.survey, context.getDrawTarget(), [ring])),
    }),
};

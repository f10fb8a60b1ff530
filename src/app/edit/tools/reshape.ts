import { PenLine } from 'lucide-react';
import { reshapeByLine } from '../../../survey/edits/reshaping.ts';
import { t } from '../../language/translate.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

export const reshapeTool: Tool = {
  label: t`Reshape by a line`,
  key: 'Shift+K',
  Icon: PenLine,
  hint: t`Click a line across a spill to cut it off, or out of a building and back in to add to it.`,
  start(context) {
    const createEdit = (path: Parameters<typeof reshapeByLine>[2]) =>
      reshapeByLine(context.survey, context.getDrawTarget().layer, path, context.getSelection());
    return createPathSession(context, {
      isClosed: false,
      isComplete: (path) => createEdit(path) !== undefined,
      finish(path) {
        const edit = createEdit(path);
        if (edit) context.commit(edit);
        else context.showInfo(t`The line must cross an outline twice.`);
      },
    });
  },
};

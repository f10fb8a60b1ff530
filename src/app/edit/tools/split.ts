import { Slice } from 'lucide-react';
import { isEmptyEdit } from '../../../survey/edit.ts';
import { splitShapes } from '../../../survey/edits/reshaping.ts';
import { t } from '../../language/translate.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

export const splitTool: Tool = {
  label: t`Split`,
  key: 'K',
  Icon: Slice,
  hint: t`Click along a line right across a building. Double-click or press Enter to cut.`,
  start: (context) =>
    createPathSession(context, {
      isClosed: false,
      finish(path) {
        const edit = splitShapes(context.survey, context.getDrawTarget().layer, path);
        if (isEmptyEdit(edit)) context.showInfo(t`That line does not go right across anything.`);
        context.commit(edit);
      },
    }),
};

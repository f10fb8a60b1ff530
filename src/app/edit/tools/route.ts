import { Route } from 'lucide-react';
import { t } from '../../language/translate.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

export const routeTool: Tool = {
  label: t`Number along a route`,
  key: 'Shift+R',
  Icon: Route,
  hint: t`Click along the way that you will walk. Double-click or press Enter to number in that order.`,
  start: (context) =>
    createPathSession(context, { isClosed: false, getPreview: (path) => ({ path }), finish: context.renumberAlong }),
};

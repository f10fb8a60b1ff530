import { LandPlot } from 'lucide-react';
import { repairPolygon, union } from '../../../geometry/overlay.ts';
import { t } from '../../language/translate.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

export const workArea: Tool = {
  label: t`Work area`,
  key: 'W',
  Icon: LandPlot,
  hint: t`Click around the ground to detect and review. Each shape adds to it, and Layers can remove it.`,
  start: (context) =>
    createPathSession(context, {
      isClosed: true,
      finish(ring) {
        const { settings, toGround, toCrs } = context.survey;
        context.commit({
          settings: { workArea: union([...settings.workArea.map(toGround), ...repairPolygon([ring])]).map(toCrs) },
        });
      },
    }),
};

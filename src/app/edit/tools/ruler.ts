import { Ruler } from 'lucide-react';
import { getSegments } from '../../../geometry/lines.ts';
import { computeSum } from '../../../geometry/numbers.ts';
import { getDistance, type Point } from '../../../geometry/polygon.ts';
import { t } from '../../language/translate.ts';
import { createLengthLabels, formatMetres } from './labels.ts';
import { createPathSession } from './path-session.ts';
import type { Tool, ToolPreview } from './tool.ts';

function createMeasurementPreview(path: readonly Point[]): ToolPreview {
  const segments = getSegments(path).filter((segment) => getDistance(...segment) > 0.005);
  const totalLabel = {
    position: path[path.length - 1],
    text: t`${formatMetres(computeSum(segments.map((segment) => getDistance(...segment))))} in all`,
  };
  return { path, labels: [...createLengthLabels(segments), ...(segments.length > 1 ? [totalLabel] : [])] };
}

export const rulerTool: Tool = {
  label: t`Ruler`,
  key: 'L',
  Icon: Ruler,
  hint: t`Click along what you want to measure. Double-click or press Enter to hold the measurement.`,
  start(context) {
    let lastPath: readonly Point[] = [];
    return createPathSession(context, {
      isClosed: false,
      getPreview: (path) => createMeasurementPreview(path.length > 1 ? path : lastPath),
      finish(path) {
        lastPath = path;
      },
    });
  },
};

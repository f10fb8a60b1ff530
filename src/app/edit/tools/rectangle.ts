import { RectangleHorizontal } from 'lucide-react';
import {
  addPoints,
  getPerpendicularLine,
  getSegments,
  projectOntoLine,
  subtractPoints,
} from '../../../geometry/lines.ts';
import type { Point } from '../../../geometry/polygon.ts';
import { setOutline } from '../../../survey/edits/reshaping.ts';
import { t } from '../../language/translate.ts';
import { commitOutline } from './commit-outline.ts';
import { createLengthLabels } from './labels.ts';
import { createPathSession } from './path-session.ts';
import type { Tool } from './tool.ts';

const getRectangleCorners = ([a, b, c]: readonly Point[]) => [a, b, c, addPoints(a, subtractPoints(c, b))];

export const rectangleTool: Tool = {
  label: t`Rectangle`,
  key: 'R',
  Icon: RectangleHorizontal,
  hint: t`Click both ends of one wall, then anywhere on the opposite one. Type a length and Enter to set it.`,
  hasClassOption: true,
  start: (context) =>
    createPathSession(context, {
      isClosed: true,
      maxPoints: 3,
      constrain: ([a, b], position) => (b ? projectOntoLine(position, ...getPerpendicularLine([a, b], b)) : position),
      getPreview: (path) => ({
        ...(path.length === 3 ? { polygons: [[getRectangleCorners(path)]] } : { path }),
        labels: createLengthLabels(getSegments(path)),
      }),
      finish: (points) =>
        commitOutline(context, setOutline(context.survey, context.getDrawTarget(), [getRectangleCorners(points)])),
    }),
};

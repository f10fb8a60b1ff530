import { bufferPolyline, union } from '../../../geometry/overlay.ts';
import { getDistance, type Point, type Polygon } from '../../../geometry/polygon.ts';
import type { Stroke } from '../../../survey/edits/strokes.ts';
import { t } from '../../language/translate.ts';
import type { NumberOption, ToolContext, ToolPointerEvent, ToolSession } from './tool.ts';

export const BRUSH_SIZE_OPTION: NumberOption = {
  id: 'brushDiameter',
  label: t`Size in metres`,
  unit: 'm',
  values: [0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10],
  defaultValue: 1.5,
};

/** Minimum distance between consecutive points of a stroke, as a fraction of its radius. */
const MIN_STEP_FRACTION = 0.15;

/** The session of the brush and the eraser: a round cursor, a preview while dragging, and one edit on release. */
export function createStrokeSession(
  context: ToolContext,
  finish: (stroke: Stroke) => void,
  colour?: string,
): ToolSession {
  let path: Point[] = [];
  let footprint: Polygon[] = [];
  let cursor: Point | undefined;
  const getRadius = () => context.getOption(BRUSH_SIZE_OPTION) / 2;
  const extendPath = ({ position }: ToolPointerEvent) => {
    cursor = position;
    const lastPoint = path.at(-1);
    if (lastPoint && getDistance(position, lastPoint) < MIN_STEP_FRACTION * getRadius()) return;
    path.push(position);
    footprint = union([...footprint, ...bufferPolyline(path.slice(-2), getRadius())]);
  };
  const cancel = () => {
    const hadPath = path.length > 0;
    path = [];
    footprint = [];
    return hadPath;
  };
  return {
    hover({ position }) {
      cursor = position;
    },
    press(event) {
      extendPath(event);
      return true;
    },
    drag: extendPath,
    release() {
      finish({ path, radius: getRadius() });
      cancel();
    },
    cancel,
    getPreview: () => ({
      colour,
      polygons: path.length > 0 ? footprint : cursor && bufferPolyline([cursor], getRadius()),
    }),
  };
}

import { getParallelLine, getPerpendicularLine, getSegments } from '../../../geometry/lines.ts';
import { getDistance, type Point, type Segment } from '../../../geometry/polygon.ts';
import { constrainDistance } from './drag.ts';
import { createLengthLabels } from './labels.ts';
import type { ToolContext, ToolPointerEvent, ToolPreview, ToolSession } from './tool.ts';
import { appendKey } from './typed-number.ts';

interface PathInputOptions {
  readonly isClosed: boolean;
  /** The path finishes automatically at this point count. */
  readonly maxPoints?: number;
  /** Finishes the path automatically after a point for which it returns true. */
  isComplete?(points: readonly Point[]): boolean;
  /** Adjusts the position that the next click would add. */
  constrain?(points: readonly Point[], position: Point): Point;
  getPreview?(points: readonly Point[]): ToolPreview;
  finish(points: readonly Point[]): void;
}

const MIN_POINT_SPACING_METRES = 1e-3;

/**
 * The session of tools that collect clicked points, with snapping and length labels. A typed number and Enter add a
 * point at that distance towards the pointer. Enter alone, or a click on the last point or a ring's first, finishes.
 */
export function createPathSession(context: ToolContext, options: PathInputOptions): ToolSession {
  const { isClosed, maxPoints, isComplete, constrain, getPreview, finish } = options;
  let points: Point[] = [];
  let lastEvent: ToolPointerEvent | undefined;
  let typedLength = '';
  const canFinish = () => points.length >= (maxPoints ?? (isClosed ? 3 : 2));

  const getNextPoint = () => {
    if (!lastEvent) return undefined;
    const snappedTo = context.snap(lastEvent, getSnapGuides(points, isClosed));
    const target = snappedTo ?? lastEvent.position;
    const position = constrain?.(points, target) ?? target;
    const lastPoint = points.at(-1);
    return {
      snappedTo,
      position: lastPoint ? constrainDistance(lastPoint, position, Number(typedLength) || undefined) : position,
    };
  };
  const takePoints = () => {
    const collectedPoints = points;
    points = [];
    typedLength = '';
    return collectedPoints;
  };
  const addPoint = () => {
    const position = getNextPoint()?.position;
    if (position && points.every((point) => getDistance(point, position) >= MIN_POINT_SPACING_METRES))
      points.push(position);
    typedLength = '';
    if (points.length === maxPoints || (canFinish() && isComplete?.(points))) finish(takePoints());
  };
  const undo = () => {
    if (typedLength === '') points.pop();
    typedLength = typedLength.slice(0, -1);
  };

  return {
    hover(event) {
      lastEvent = event;
    },
    click(event) {
      lastEvent = event;
      const endPoints = typedLength === '' ? [...points.slice(-1), ...points.slice(0, Number(isClosed))] : [];
      const hitsEndPoint = endPoints.some((point) => getDistance(point, event.position) < event.hitToleranceMetres);
      if (maxPoints || !hitsEndPoint) addPoint();
      else if (canFinish()) finish(takePoints());
    },
    key(key) {
      if (points.length === 0) return false;
      const typedText = appendKey(typedLength, key);
      if (key === 'Backspace' || key === 'Delete') undo();
      else if (typedText !== undefined) typedLength = typedText;
      else if (key !== 'Enter') return false;
      else if (typedLength !== '') addPoint();
      else if (canFinish()) finish(takePoints());
      return true;
    },
    isDrawing: () => points.length > 0,
    undo,
    cancel: () => takePoints().length > 0,
    getPreview() {
      const { position, snappedTo } = getNextPoint() ?? {};
      const path = position ? [...points, position] : points;
      const preview = getPreview?.(path) ?? {
        ...(isClosed && path.length > 2 ? { polygons: [[path]] } : { path }),
        labels: createLengthLabels(getSegments(path)),
      };
      const typedLabels = position && typedLength !== '' ? [{ position, text: `${typedLength} m ↵` }] : [];
      return { handles: points, snappedTo, ...preview, labels: [...(preview.labels ?? []), ...typedLabels] };
    },
  };
}

/** Lines parallel and perpendicular to the last segment, and to the first one where a ring will close. */
function getSnapGuides(points: readonly Point[], isClosed: boolean): Segment[] {
  const segments = getSegments(points);
  const [first] = segments;
  const last = segments.at(-1);
  if (!last) return [];
  const closingGuides =
    isClosed && segments.length > 1 ? [getPerpendicularLine(first, first[0]), getParallelLine(first, first[0])] : [];
  return [getPerpendicularLine(last, last[1]), getParallelLine(last, last[1]), ...closingGuides];
}

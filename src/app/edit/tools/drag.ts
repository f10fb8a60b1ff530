import { getDistance, interpolatePoint, type Point } from '../../../geometry/polygon.ts';
import type { ToolPointerEvent, ToolPreview } from './tool.ts';

export interface DragResult {
  readonly preview: ToolPreview;
  commit(): void;
}

/** Maps the pointer position of a drag to its result. `typedValue` overrides the dragged distance or angle. */
export type DragHandler = (event: ToolPointerEvent, typedValue?: number) => DragResult;

/** The point `metres` from `origin` towards `target`, or `target` if no distance was typed. */
export function constrainDistance(origin: Point, target: Point, metres: number | undefined): Point {
  const distance = getDistance(origin, target);
  return metres === undefined || distance === 0 ? target : interpolatePoint(origin, target, metres / distance);
}

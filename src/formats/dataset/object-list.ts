import type { Point } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { PALETTE, VOID } from '../voc/palette.ts';
import type { DatasetClass } from './dataset.ts';

// Shared by the formats that list objects, and have no masks: COCO and YOLO.

export function checkClassCount(classCount: number): void {
  if (classCount >= VOID) throw new RooftraceError('dataset.tooManyClasses', { classCount, maxCount: VOID - 1 });
}

/** One class for each distinct name, in VOC's colours. */
export function createClasses(names: readonly string[]): DatasetClass[] {
  const distinctNames = [...new Set(names)];
  checkClassCount(distinctNames.length);
  return distinctNames.map((name, i) => ({ name, colour: PALETTE[i + 1] }));
}

/** From `x1, y1, x2, y2, …`. */
export const toPoints = (coordinates: readonly number[]): Point[] =>
  Array.from({ length: coordinates.length >> 1 }, (_, i) => [coordinates[2 * i], coordinates[2 * i + 1]]);

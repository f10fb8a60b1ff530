import { bufferPolyline, subtract, union } from '../../geometry/overlay.ts';
import { boundsIntersect, getBounds, getUnionBounds, type Polygon } from '../../geometry/polygon.ts';
import type { Edit } from '../edit.ts';
import type { Survey } from '../survey.ts';
import type { Stroke } from './strokes.ts';

/** Adds a stroke to the void ground, or clears it from there. Buildings are labels even where they lie on void. */
export function editVoid(survey: Survey, { path, radius }: Stroke, mode: 'paint' | 'clear'): Edit {
  const stroke = bufferPolyline(path, radius);
  const bounds = getUnionBounds(stroke);
  const isNear = (polygon: Polygon) => boundsIntersect(getBounds(survey.toGround(polygon)[0]), bounds);
  const { near = [], far = [] } = Object.groupBy(survey.settings.ignored, (polygon) =>
    isNear(polygon) ? 'near' : 'far',
  );
  if (mode === 'clear' && near.length === 0) return {};
  const grounds = near.map(survey.toGround);
  const changed = mode === 'paint' ? union([...grounds, ...stroke]) : subtract(grounds, stroke);
  return { settings: { ignored: [...far, ...changed.map(survey.toCrs)] } };
}

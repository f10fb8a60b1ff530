import type { Point } from '../../geometry/polygon.ts';

/** At one degree, a polygon has 99.995% of its circle's area. */
const MAX_STEP_RADIANS = Math.PI / 180;

/** The vertices after `start` of the circular arc through three points. If `end` is `start`, `middle` is opposite on a full circle. */
export function interpolateArc(start: Point, middle: Point, end: Point): Point[] {
  // Relative to `start`, because squares of grid coordinates lose precision.
  const [mx, my, ex, ey] = [middle[0] - start[0], middle[1] - start[1], end[0] - start[0], end[1] - start[1]];
  const isCircle = ex === 0 && ey === 0;
  const determinant = 2 * (mx * ey - my * ex);
  const [middleSquared, endSquared] = [mx * mx + my * my, ex * ex + ey * ey];
  if (!isCircle && Math.abs(determinant) <= 1e-9 * endSquared) return [middle, end];
  const centreX = isCircle ? mx / 2 : (ey * middleSquared - my * endSquared) / determinant;
  const centreY = isCircle ? my / 2 : (mx * endSquared - ex * middleSquared) / determinant;
  const startAngle = Math.atan2(-centreY, -centreX);
  const anticlockwiseSweep = (Math.atan2(ey - centreY, ex - centreX) - startAngle + 2 * Math.PI) % (2 * Math.PI);
  const sweep = isCircle ? 2 * Math.PI : determinant > 0 ? anticlockwiseSweep : anticlockwiseSweep - 2 * Math.PI;
  const radius = Math.hypot(centreX, centreY);
  const stepCount = Math.ceil(Math.abs(sweep) / MAX_STEP_RADIANS);
  const vertices = Array.from({ length: stepCount - 1 }, (_, i): Point => {
    const angle = startAngle + (sweep * (i + 1)) / stepCount;
    return [start[0] + centreX + radius * Math.cos(angle), start[1] + centreY + radius * Math.sin(angle)];
  });
  return [...vertices, end];
}

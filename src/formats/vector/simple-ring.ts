import type { Point, Ring } from '../../geometry/polygon.ts';

const MAX_VERTEX_COUNT = 32;

/**
 * A quick, allocation-free test that passes most buildings: every two edges that share no vertex are more than
 * `clearance` apart. False proves nothing.
 */
export function isClearlySimple(ring: Ring, clearance: number): boolean {
  const { length } = ring;
  if (length < 4 || length > MAX_VERTEX_COUNT) return false;
  for (let i = 0; i < length - 2; i++) {
    for (let j = i + 2; j < (i === 0 ? length - 1 : length); j++) {
      const end = ring[(j + 1) % length];
      if (
        !liesToOneSide(ring[i], ring[i + 1], ring[j], end, clearance) &&
        !liesToOneSide(ring[j], end, ring[i], ring[i + 1], clearance)
      )
        return false;
    }
  }
  return true;
}

/** Whether the segment from `c` to `d` stays on one side of the line through `a` and `b`, more than `clearance` from it. */
function liesToOneSide(a: Point, b: Point, c: Point, d: Point, clearance: number): boolean {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const limit = clearance * (Math.abs(dx) + Math.abs(dy));
  const crossC = dx * (c[1] - a[1]) - dy * (c[0] - a[0]);
  const crossD = dx * (d[1] - a[1]) - dy * (d[0] - a[0]);
  return (crossC > limit && crossD > limit) || (crossC < -limit && crossD < -limit);
}

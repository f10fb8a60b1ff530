import type { Point, Ring } from './polygon.ts';

/** A run of ring points along one axis. `sum / count` is its position on the other axis. */
interface Wall {
  readonly axis: 0 | 1;
  sum: number;
  count: number;
}

/** A point's direction is taken between its neighbours this many steps away. */
const TANGENT_STEPS = 3;

/**
 * Fits right-angled walls to a ring of evenly spaced points, if it has at least four. Steps in a wall that are shorter
 * than `minStep` are removed. The caller decides whether the fit is close enough.
 */
export function squareRing(ring: Ring, minStep: number): Ring | undefined {
  const angle = estimateRingDirection(ring);
  const rotated = rotateRing(ring, -angle);
  const walls: Wall[] = [];
  computeTangents(rotated).forEach(([dx, dy], i) => {
    const axis = Math.abs(dx) >= Math.abs(dy) ? 0 : 1;
    if (walls.at(-1)?.axis !== axis) walls.push({ axis, sum: 0, count: 0 });
    // Points on a rounded corner lie inside the wall, so they have a low weight.
    const weight = (Math.abs(dx * dx - dy * dy) / (dx * dx + dy * dy || 1)) ** 4 + 1e-6;
    walls[walls.length - 1].sum += rotated[i][1 - axis] * weight;
    walls[walls.length - 1].count += weight;
  });
  if (walls.length % 2 === 1 && walls.length > 1) mergeWalls(walls[0], walls.pop() as Wall);

  const getWall = (i: number) => walls[(i + walls.length) % walls.length];
  const getPosition = (i: number) => getWall(i).sum / getWall(i).count;
  while (walls.length > 4) {
    const lengths = walls.map((_, i) => Math.abs(getPosition(i + 1) - getPosition(i - 1)));
    const shortest = lengths.reduce((best, length, i) => (length < lengths[best] ? i : best), 0);
    if (lengths[shortest] >= minStep) break;
    mergeWalls(getWall(shortest - 1), getWall(shortest + 1));
    for (const removed of [getWall(shortest), getWall(shortest + 1)]) walls.splice(walls.indexOf(removed), 1);
  }
  if (walls.length < 4) return undefined;
  return rotateRing(
    walls.map(
      ({ axis }, i): Point =>
        axis === 0 ? [getPosition(i + 1), getPosition(i)] : [getPosition(i), getPosition(i + 1)],
    ),
    angle,
  );
}

/** The direction of a traced ring's walls. Chords longer than the pixel staircase avoid a bias towards the grid's axes. */
export const estimateRingDirection = (ring: Ring) => computeMainDirection(computeTangents(ring, 2 * TANGENT_STEPS));

function mergeWalls(wall: Wall, other: Wall): void {
  wall.sum += other.sum;
  wall.count += other.count;
}

function computeTangents(ring: Ring, steps = TANGENT_STEPS): Point[] {
  return ring.map((_, i) => {
    const [ahead, behind] = [ring[(i + steps) % ring.length], ring[(i + ring.length * steps - steps) % ring.length]];
    return [ahead[0] - behind[0], ahead[1] - behind[1]];
  });
}

/** Directions a quarter turn apart are the same here, so they are averaged at four times their angle. */
export function computeMainDirection(steps: readonly Point[]): number {
  let [cos, sin] = [0, 0];
  for (const [dx, dy] of steps) {
    const [angle, weight] = [4 * Math.atan2(dy, dx), dx * dx + dy * dy];
    cos += weight * Math.cos(angle);
    sin += weight * Math.sin(angle);
  }
  return Math.atan2(sin, cos) / 4;
}

export function rotateRing(ring: Ring, radians: number): Ring {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return ring.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

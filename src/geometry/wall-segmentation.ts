import type { Point, Ring } from './polygon.ts';

/** A run of ring points, `start` inclusive to `end` exclusive, that one straight wall fits. */
export interface WallRun {
  readonly start: number;
  readonly end: number;
  readonly direction: (typeof DIRECTIONS)[number];
}

/** Along the x axis, along the y axis, or at any angle. */
const DIRECTIONS = ['x', 'y', 'free'] as const;
/** Walls start only at every this many points, which divides the work by its square. */
const STRIDE = 2;
/** The cost of a wall at any angle, relative to one along an axis. */
const FREE_WALL_COST = 3.5;

/** Returns the centroid and the central second moments of any run of points, in constant time. */
export function createMomentTable(points: Ring) {
  const sums = new Float64Array(5 * (points.length + 1));
  points.forEach(([x, y], i) => {
    const row = 5 * i;
    sums[row + 5] = sums[row] + x;
    sums[row + 6] = sums[row + 1] + y;
    sums[row + 7] = sums[row + 2] + x * x;
    sums[row + 8] = sums[row + 3] + y * y;
    sums[row + 9] = sums[row + 4] + x * y;
  });
  return (start: number, end: number) => {
    const count = end - start;
    const x = (sums[5 * end] - sums[5 * start]) / count;
    const y = (sums[5 * end + 1] - sums[5 * start + 1]) / count;
    return {
      x,
      y,
      xx: sums[5 * end + 2] - sums[5 * start + 2] - count * x * x,
      yy: sums[5 * end + 3] - sums[5 * start + 3] - count * y * y,
      xy: sums[5 * end + 4] - sums[5 * start + 4] - count * x * y,
    };
  };
}

/**
 * Partitions a ring that starts at a corner into walls, by dynamic programming. It minimises the sum of squared
 * distances from the points to their walls, plus `cornerCost` for each corner.
 */
export function segmentWalls(points: readonly Point[], cornerCost: number): WallRun[] {
  const getMoments = createMomentTable(points);
  const nodeCount = Math.max(1, Math.floor(points.length / STRIDE));
  const getPointIndex = (node: number) => (node === nodeCount ? points.length : node * STRIDE);
  // A state is 3 × a node + the direction of the wall that ends there.
  const costs = new Float64Array(3 * (nodeCount + 1)).fill(Infinity).fill(0, 0, 3);
  const previousStates = new Int32Array(costs.length);
  const getBestState = (node: number) => {
    const state = costs[3 * node + 1] < costs[3 * node] ? 3 * node + 1 : 3 * node;
    return costs[3 * node + 2] < costs[state] ? 3 * node + 2 : state;
  };
  const relax = (from: number, to: number, direction: number, wallCost: number) => {
    for (let previous = 0; previous < 3; previous++) {
      // Two walls along the same axis need a step between them, which is one more corner.
      const stepCost = previous === direction && direction < 2 ? cornerCost : 0;
      const cost = costs[3 * from + previous] + wallCost + stepCost;
      if (cost >= costs[3 * to + direction]) continue;
      costs[3 * to + direction] = cost;
      previousStates[3 * to + direction] = 3 * from + previous;
    }
  };

  for (let to = 1; to <= nodeCount; to++) {
    for (let from = to - 1; from >= 0; from--) {
      const { xx, yy, xy } = getMoments(getPointIndex(from), getPointIndex(to));
      const freeResidual = (xx + yy) / 2 - Math.sqrt((xx - yy) ** 2 / 4 + xy * xy);
      // No longer wall can recover from this, since it could be split here at the cost of a few corners.
      if (costs[getBestState(from)] + freeResidual > costs[getBestState(to)] + 3 * cornerCost) break;
      relax(from, to, 0, yy + cornerCost);
      relax(from, to, 1, xx + cornerCost);
      relax(from, to, 2, freeResidual + FREE_WALL_COST * cornerCost);
    }
  }

  const runs: WallRun[] = [];
  for (let state = getBestState(nodeCount); state >= 3; state = previousStates[state]) {
    const [start, end] = [previousStates[state], state].map((boundary) => getPointIndex(Math.floor(boundary / 3)));
    runs.push({ start, end, direction: DIRECTIONS[state % 3] });
  }
  return runs.reverse();
}

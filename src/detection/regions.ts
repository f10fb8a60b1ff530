import { type Bounds, mergeBounds } from '../geometry/polygon.ts';
import type { BlendedBlock } from './blend.ts';
import { findBlockRegions, type Run } from './block-regions.ts';

export type { Run };

export const getRunBounds = ({ y, start, end }: Run) => ({ minX: start, minY: y, maxX: end, maxY: y + 1 });

interface OpenRegion {
  readonly runs: Run[];
  readonly borderRuns: BorderRun[];
  /** The ids of the unfinished blocks that the region touches, and so may extend into. */
  readonly pendingBlockIds: Set<number>;
  bounds: Bounds;
}

/** A run that touches another block. Only such runs can join regions of different blocks. */
interface BorderRun {
  readonly run: Run;
  region: OpenRegion;
}

/**
 * Takes blocks in any order, and returns each 4-connected roof region once, when nothing more can join it. A roof across
 * tile borders is therefore one polygon, and memory grows with the unfinished frontier instead of the image.
 */
export function createRegionFinder(threshold: number) {
  const finishedBlockIds = new Set<number>();
  const openRegions = new Set<OpenRegion>();
  const borderRunsByRow = new Map<number, Set<BorderRun>>();

  const mergeRegions = (a: OpenRegion, b: OpenRegion) => {
    if (a === b) return;
    const [small, large] = a.runs.length < b.runs.length ? [a, b] : [b, a];
    for (const run of small.runs) large.runs.push(run);
    for (const borderRun of small.borderRuns) {
      borderRun.region = large;
      large.borderRuns.push(borderRun);
    }
    for (const id of small.pendingBlockIds) large.pendingBlockIds.add(id);
    large.bounds = mergeBounds(large.bounds, small.bounds);
    openRegions.delete(small);
  };

  const linkBorderRun = (borderRun: BorderRun) => {
    const { run } = borderRun;
    for (let y = run.y - 1; y <= run.y + 1; y++) {
      const tolerance = y === run.y ? 1 : 0;
      for (const other of borderRunsByRow.get(y) ?? []) {
        if (other.run.start < run.end + tolerance && run.start < other.run.end + tolerance)
          mergeRegions(borderRun.region, other.region);
      }
    }
    borderRunsByRow.getOrInsertComputed(run.y, () => new Set()).add(borderRun);
  };

  const openRegion = (runs: Run[], block: BlendedBlock) => {
    const bounds = runs.map(getRunBounds).reduce(mergeBounds);
    const region: OpenRegion = { runs, borderRuns: [], pendingBlockIds: new Set(), bounds };
    for (const run of runs) {
      const adjacentIds = listAdjacentBlocks(run, block);
      if (adjacentIds.length > 0) region.borderRuns.push({ run, region });
      for (const id of adjacentIds) if (!finishedBlockIds.has(id)) region.pendingBlockIds.add(id);
    }
    openRegions.add(region);
    // Merging appends to `borderRuns`, so the loop needs a copy.
    for (const borderRun of [...region.borderRuns]) linkBorderRun(borderRun);
  };

  const add = (block: BlendedBlock): Run[][] => {
    finishedBlockIds.add(block.id);
    for (const runs of findBlockRegions(block, Math.floor(threshold * 255))) openRegion(runs, block);
    const complete: Run[][] = [];
    for (const region of openRegions) {
      region.pendingBlockIds.delete(block.id);
      if (region.pendingBlockIds.size > 0) continue;
      openRegions.delete(region);
      for (const borderRun of region.borderRuns) borderRunsByRow.get(borderRun.run.y)?.delete(borderRun);
      complete.push(region.runs);
    }
    return complete;
  };
  return { add, pending: () => Array.from(openRegions, ({ bounds }) => bounds) };
}

function listAdjacentBlocks(run: Run, { x, y, width, height, neighbours }: BlendedBlock): number[] {
  const { left, right, above, below } = neighbours;
  const ids: number[] = [];
  if (run.start === x && left !== undefined) ids.push(left);
  if (run.end === x + width && right !== undefined) ids.push(right);
  if (run.y === y && above !== undefined) ids.push(above);
  if (run.y === y + height - 1 && below !== undefined) ids.push(below);
  return ids;
}

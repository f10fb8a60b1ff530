import { type Bounds, boundsIntersect, expandBounds, getBounds, type Polygon } from '../geometry/polygon.ts';
import { createSpatialIndex } from '../geometry/polygon-index.ts';
import type { Tile } from './tiling.ts';

/** The progress of a run. Its JSON is stored in surveys as `bookmark`. */
interface Checkpoint {
  /** A 1 for each finished tile, row by row. */
  readonly done: string;
  /** The bounds of the roof regions that still awaited a tile. */
  readonly pending: readonly Bounds[];
}

const getTileBounds = ({ x, y, width, height }: Tile) => ({ minX: x, minY: y, maxX: x + width, maxY: y + height });

/**
 * Partitions tiles into those to run and those to treat as empty. `area` is in grid pixels, and `margin` is how far a
 * building may extend beyond it. After a `bookmark`, some finished tiles run again, to complete the roofs that they share.
 */
export function planCoverage(tiles: readonly Tile[], area: readonly Polygon[], margin: number, bookmark?: string) {
  const ordered = tiles.toSorted((a, b) => a.row - b.row || a.column - b.column);
  const checkpoint: Checkpoint | undefined = bookmark === undefined ? undefined : JSON.parse(bookmark);
  const requestedBounds = area.map(([outer]) => expandBounds(getBounds(outer), margin));
  const isOutside = (tile: Tile) =>
    requestedBounds.length > 0 && !requestedBounds.some((bounds) => boundsIntersect(bounds, getTileBounds(tile)));
  const done = new Set(ordered.filter((tile, i) => checkpoint?.done[i] === '1' || isOutside(tile)));

  const unfinished = tiles.filter((tile) => !done.has(tile));
  const searchUnfinished = createSpatialIndex(unfinished, getTileBounds);
  const searchPending = createSpatialIndex(checkpoint?.pending ?? [], (bounds) => bounds);
  const isContext = (tile: Tile) =>
    done.has(tile) &&
    !isOutside(tile) &&
    [searchUnfinished, searchPending].some((search) => search(getTileBounds(tile)).length > 0);
  const context = new Set(tiles.filter(isContext));
  return {
    toRun: [...context, ...unfinished],
    empty: tiles.filter((tile) => done.has(tile) && !context.has(tile)),
    /** A run of pixels that touches no unfinished tile was reported by an earlier run. */
    isUnreported: (bounds: Bounds) => searchUnfinished(bounds).length > 0,
    /** Marks `tile` as done. Returns a checkpoint, once the previous checkpoint's pending regions have been found again. */
    finish(tile: Tile, pending: () => Bounds[]): string | undefined {
      done.add(tile);
      context.delete(tile);
      if (context.size > 0) return undefined;
      return JSON.stringify({
        done: ordered.map((candidate) => Number(done.has(candidate))).join(''),
        pending: pending(),
      });
    },
  };
}

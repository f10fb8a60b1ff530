import type { Tile } from './tiling.ts';

/**
 * Assigns tiles in their order. With `byRows`, a worker stays on its row, or starts one that no other worker is on: in a
 * stripped TIFF, reading one tile decodes its whole row, which only that worker then caches.
 */
export function createTileScheduler(tiles: readonly Tile[], byRows: boolean): (worker: object) => Tile {
  const remaining = [...tiles];
  const rows = new Map<object, number>();
  return (worker) => {
    const started = new Set(rows.values());
    const preferences = [({ row }: Tile) => row === rows.get(worker), ({ row }: Tile) => !started.has(row)];
    const index = byRows
      ? preferences.map((isPreferred) => remaining.findIndex(isPreferred)).find((position) => position >= 0)
      : 0;
    const [tile] = remaining.splice(index ?? 0, 1);
    rows.set(worker, tile.row);
    return tile;
  };
}

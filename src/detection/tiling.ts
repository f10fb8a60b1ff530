import type { Point } from '../geometry/polygon.ts';
import type { InferenceSettings } from '../network/load-model.ts';
import { SIZE_MULTIPLE, TILE_OVERLAP } from '../network/tensors.ts';
import type { Rect, Size } from '../raster/rect.ts';

/** Equal tiles along one axis. The last may run past the end. */
export interface Axis {
  readonly count: number;
  readonly size: number;
  readonly overlap: number;
}

export interface Tiling {
  readonly across: Axis;
  readonly down: Axis;
}

export interface Tile extends Rect {
  readonly column: number;
  readonly row: number;
}

/** Unless the model needs a fixed size, tiles shrink to fit the grid, which minimises padding. */
export function planTiling(
  grid: Size,
  { tile, fixedOverlap }: Pick<InferenceSettings, 'tile' | 'fixedOverlap'>,
): Tiling {
  const overlap = fixedOverlap ?? TILE_OVERLAP;
  const planAxis = (length: number): Axis => {
    const count = Math.max(1, Math.ceil((length - overlap) / (tile - overlap)));
    const fitted = Math.ceil(((length - overlap) / count + overlap) / SIZE_MULTIPLE) * SIZE_MULTIPLE;
    return { count, overlap, size: fixedOverlap ? tile : fitted };
  };
  return { across: planAxis(grid.width), down: planAxis(grid.height) };
}

export const getTileStart = ({ size, overlap }: Axis, index: number) => index * (size - overlap);

/** Row by row, or nearest to `focus` first. */
export function listTiles({ across, down }: Tiling, focus?: Point): Tile[] {
  const tiles = Array.from({ length: across.count * down.count }, (_, i) => {
    const [column, row] = [i % across.count, Math.floor(i / across.count)];
    return {
      column,
      row,
      x: getTileStart(across, column),
      y: getTileStart(down, row),
      width: across.size,
      height: down.size,
    };
  });
  if (!focus) return tiles;
  const getFocusDistance = ({ x, y, width, height }: Tile) =>
    Math.hypot(x + width / 2 - focus[0], y + height / 2 - focus[1]);
  return tiles.sort((a, b) => getFocusDistance(a) - getFocusDistance(b));
}

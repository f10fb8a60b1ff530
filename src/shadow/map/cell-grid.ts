import { composeAffines, getAxisScales, invertAffine, transformPoint } from '../../geo/affine.ts';
import { getPixelToGround } from '../../geo/georeference.ts';
import { createGroundGrid, getMetresPerPixel, type ImageInfo } from '../../raster/image-info.ts';
import type { Grid } from '../../raster/window.ts';
import { CELL_METRES } from '../log-colour.ts';

/** Side of a tile of cells that is computed at once, and the halo of context around it. */
const TILE_SIZE_CELLS = 320;
const HALO_CELLS = 40;

const DRAFT_SCALE = 4;

/** The cell grid for a window. It is fixed to the image, and its cells double whenever a pixel would exceed one. */
export function getCellGrid(image: ImageInfo, grid: Grid, isDraft = false) {
  const pixelMetres = Math.min(...getAxisScales(composeAffines(grid.toImage, getPixelToGround(image.placement))));
  const scale = isDraft ? DRAFT_SCALE : 1;
  const metres = scale * CELL_METRES * 2 ** Math.max(0, Math.ceil(Math.log2(pixelMetres / CELL_METRES) - 0.01));
  const cellGrid = createGroundGrid(image, metres);
  return {
    metres,
    cellGrid,
    toCellGrid: composeAffines(grid.toImage, invertAffine(cellGrid.toImage)),
    tileSize: { width: TILE_SIZE_CELLS / scale, height: TILE_SIZE_CELLS / scale },
    halo: HALO_CELLS / scale,
  };
}

/** Number of image rows that one shade tile reads at full resolution, with its halo. */
export const countShadeTileRows = (image: ImageInfo) =>
  Math.ceil(((TILE_SIZE_CELLS + 2 * HALO_CELLS) * CELL_METRES) / getMetresPerPixel(image)[1]);

/** A key that is equal for windows centred on one shade tile, and differs for adjacent tiles. */
export function getShadeTileKey(image: ImageInfo, grid: Grid, isDraft?: boolean): number {
  const { toCellGrid, tileSize } = getCellGrid(image, grid, isDraft);
  const [x, y] = transformPoint(toCellGrid, [grid.width / 2, grid.height / 2]);
  return Math.abs(Math.floor(x / tileSize.width) + Math.floor(y / tileSize.height));
}

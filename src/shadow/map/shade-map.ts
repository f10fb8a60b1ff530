import { LRUCache } from 'lru-cache';
import { type Affine, composeAffines, createTranslation } from '../../geo/affine.ts';
import type { Pixels } from '../../platform/pixels.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Pyramid } from '../../raster/pyramid.ts';
import { clipRect, expandRect, forEachRow, intersectRects, listGridRects, type Rect } from '../../raster/rect.ts';
import { cropGrid, type Grid, getBoundsInImage, readWindow } from '../../raster/window.ts';
import type { Calibration } from '../calibration/calibration.ts';
import { FIELD_VALUES, type RelightField } from '../kernels/relight.ts';
import { toLogColourImage } from '../log-colour.ts';
import { getCellGrid } from './cell-grid.ts';
import { fitRelightField } from './field.ts';
import { estimateShade } from './regions.ts';

/** One row of tiles across 5 km. */
const MAX_CACHED_TILES = 40;

/** Computes the relighting field of an image in cached tiles, so that overlapping windows agree. */
export function createShadeMap(
  image: ImageInfo & Pyramid,
  calibration: Calibration,
  detect: (cells: Pixels) => Promise<Float32Array>,
  isDraft?: boolean,
) {
  const tiles = new LRUCache<string, Promise<RelightField>>({ max: MAX_CACHED_TILES });
  const computeTile = async (cellGrid: Grid, paddedRect: Rect, metres: number) => {
    const cells = await readWindow(image, cropGrid(cellGrid, paddedRect));
    const colours = toLogColourImage(cells);
    return fitRelightField(
      colours,
      estimateShade(colours, await detect(cells), calibration, metres),
      calibration.depth,
    );
  };

  return async (grid: Grid): Promise<{ field: RelightField; toField: Affine }> => {
    const { metres, cellGrid, toCellGrid, requested, shadeTiles } = listShadeTiles(image, grid, isDraft);
    const values = new Float32Array(requested.width * requested.height * FIELD_VALUES);
    for (const { tile, paddedRect } of shadeTiles) {
      const key = `${metres}/${tile.x}/${tile.y}`;
      const computed = tiles.get(key) ?? computeTile(cellGrid, paddedRect, metres);
      tiles.set(key, computed);
      computed.catch(() => tiles.delete(key));
      const source = (await computed).values;
      forEachRow(intersectRects(tile, requested), paddedRect, requested, (from, to, length) =>
        values.set(source.subarray(from * FIELD_VALUES, (from + length) * FIELD_VALUES), to * FIELD_VALUES),
      );
    }
    replicateEdges(values, requested, clipRect(requested, cellGrid));
    return {
      field: { ...requested, values },
      toField: composeAffines(
        createTranslation(0.5, 0.5),
        toCellGrid,
        createTranslation(-requested.x - 0.5, -requested.y - 0.5),
      ),
    };
  };
}

/** The cells that relighting `grid` needs, and the tiles that contain them, with and without their halos. */
function listShadeTiles(image: ImageInfo, grid: Grid, isDraft?: boolean) {
  const { metres, cellGrid, toCellGrid, tileSize, halo } = getCellGrid(image, grid, isDraft);
  const { minX, minY, maxX, maxY } = getBoundsInImage({ ...grid, toImage: toCellGrid });
  const [x, y] = [Math.floor(minX) - 1, Math.floor(minY) - 1];
  const requested = { x, y, width: Math.ceil(maxX) + 1 - x, height: Math.ceil(maxY) + 1 - y };
  const shadeTiles = listGridRects(clipRect(requested, cellGrid), tileSize)
    .map((rect) => clipRect(rect, cellGrid))
    .map((tile) => ({ tile, paddedRect: expandRect(tile, halo) }));
  return { metres, cellGrid, toCellGrid, requested, shadeTiles };
}

/** Reads the first shade tile of `grid` into the caches of `image`, which needs no calibration. */
export async function prefetchShadeCells(image: ImageInfo & Pyramid, grid: Grid): Promise<void> {
  const { cellGrid, shadeTiles } = listShadeTiles(image, grid);
  await readWindow(image, cropGrid(cellGrid, shadeTiles[0].paddedRect));
}

/** Replicates the image's outermost cells one cell outwards, for the interpolation of its outermost pixels. */
function replicateEdges(values: Float32Array, bufferRect: Rect, { x, y, width, height }: Rect): void {
  const copy = (line: Rect, dx: number, dy: number) =>
    forEachRow(
      intersectRects({ ...line, x: line.x + dx, y: line.y + dy }, bufferRect),
      bufferRect,
      bufferRect,
      (to, _, length) => {
        const from = to - dy * bufferRect.width - dx;
        values.copyWithin(to * FIELD_VALUES, from * FIELD_VALUES, (from + length) * FIELD_VALUES);
      },
    );
  if (width === 0 || height === 0) return;
  copy({ x, y, width: 1, height }, -1, 0);
  copy({ x: x + width - 1, y, width: 1, height }, 1, 0);
  copy({ x: x - 1, y, width: width + 2, height: 1 }, 0, -1);
  copy({ x: x - 1, y: y + height - 1, width: width + 2, height: 1 }, 0, 1);
}

import { createCachedPyramid } from '../raster/cache.ts';
import { getChunkSize } from '../raster/chunks.ts';
import { estimateReaderBytes } from '../raster/decoded-block-cache.ts';
import type { Orthophoto } from '../raster/orthophoto.ts';
import { buildPyramid } from '../raster/pyramid.ts';
import { createRowCache, getRowCacheBytes } from '../raster/row-cache.ts';
import { countShadeTileRows } from './map/cell-grid.ts';

// Lifting a whole image reads each row twice: downsampled for the shade map, and then to relight it. Without stored
// overviews, both reads would decode the file, unless the rows stay cached in between.

const MAX_ROW_CACHE_BYTES = 320 * 2 ** 20;

function planRowCache(image: Orthophoto) {
  const [level, overview] = image.raster.levels;
  const rowCount = countShadeTileRows(image) + getChunkSize(level.block).height;
  const bytes = getRowCacheBytes(level, rowCount);
  const isUseful = !overview?.isStored && image.raster.largestBlockBytes === 0 && bytes <= MAX_ROW_CACHE_BYTES;
  return isUseful ? { rowCount, bytes } : undefined;
}

/** Memory that a thread needs for `prepareSequentialRead`. */
export const estimateSequentialReadBytes = (image: Orthophoto) =>
  planRowCache(image)?.bytes ?? estimateReaderBytes(image.raster);

/** Returns `image` with the caching that suits lifting it chunk by chunk, from top to bottom. */
export function prepareSequentialRead(image: Orthophoto): Orthophoto {
  const plan = planRowCache(image);
  if (!plan) return image;
  const raster = { ...image.raster, ...buildPyramid(createRowCache(image.raster.levels[0], plan.rowCount)) };
  return { ...image, ...createCachedPyramid(raster), raster };
}

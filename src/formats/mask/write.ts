import { IDENTITY } from '../../geo/affine.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { Job } from '../../platform/job.ts';
import { createPixels, getPixelWords } from '../../platform/pixels.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { createRect, listGridRects } from '../../raster/rect.ts';
import { encodeTile, TILE_SIZE } from '../../raster/tiff/writing/tile.ts';
import { createTiledWriter } from '../../raster/tiff/writing/tiled.ts';
import { cropGrid } from '../../raster/window.ts';
import type { Feature } from '../../survey/shape.ts';
import { PALETTE, VOID } from '../voc/palette.ts';
import { createClassRasteriser } from './rasterise.ts';

/** A GeoTIFF on the image's grid, whose values number the classes from 1. */
export async function writeMask(
  image: ImageInfo,
  buildings: readonly Feature[],
  classes: readonly string[],
  job: Job = {},
): Promise<Blob> {
  if (classes.length >= VOID)
    throw new RooftraceError('mask.tooManyClasses', { classCount: classes.length, maxClassCount: VOID - 1 });
  const rasterise = createClassRasteriser(image, buildings, classes);
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const writer = await createTiledWriter(
    image,
    { palette: PALETTE },
    async (bytes) => void parts.push(bytes as Uint8Array<ArrayBuffer>),
  );
  const pixels = createPixels(TILE_SIZE.width, TILE_SIZE.height);
  const blankTile = await encodeTile(pixels, 0, 0, { palette: PALETTE });
  const tileRects = listGridRects(createRect(0, 0, image), TILE_SIZE);
  for (const [done, tileRect] of tileRects.entries()) {
    job.signal?.throwIfAborted();
    const [column, row] = [tileRect.x / TILE_SIZE.width, tileRect.y / TILE_SIZE.height];
    const { data } = rasterise(cropGrid({ ...image, toImage: IDENTITY }, tileRect));
    getPixelWords(pixels).set(data);
    await writer.add(
      data.some(Boolean) ? await encodeTile(pixels, column, row, { palette: PALETTE }) : { ...blankTile, column, row },
    );
    if (column === 0) job.onProgress?.({ done, total: tileRects.length });
  }
  const header = await writer.finish();
  return new Blob([header, ...parts.slice(1)], { type: 'image/tiff' });
}

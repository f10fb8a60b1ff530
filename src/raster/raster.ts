import { hasErrorCode } from '../i18n/error.ts';
import type { ByteSource } from '../platform/files.ts';
import { runConcurrently } from '../platform/job.ts';
import { removeBorder } from './border/remove-border.ts';
import { createDecodedBlockCache } from './decoded-block-cache.ts';
import { groupImageFiles, type ImageRef } from './image-ref.ts';
import { createMosaic } from './mosaic.ts';
import { openPart, type Part } from './part.ts';
import type { Pyramid } from './pyramid.ts';
import type { DeclaredGeoreference } from './resolve-georeference.ts';

/** An image as stored in its files: uncached, and possibly without a georeference. */
export interface Raster extends Pyramid, DeclaredGeoreference {
  readonly name: string;
  /** One source for each part. */
  readonly files: readonly ByteSource[];
  /** Size of the largest block that must be cached decoded, or 0. */
  readonly largestBlockBytes: number;
}

const MAX_CONCURRENT_PARTS = 8;

export async function openRaster(ref: ImageRef): Promise<Raster> {
  const context = { blockCache: createDecodedBlockCache(), whiteLevel: 0 };
  const partFiles = groupImageFiles(ref);
  const opened: (Part | Error)[] = [];
  await runConcurrently(MAX_CONCURRENT_PARTS, [...partFiles.keys()], async (index) => {
    // Drone software writes elevation models beside an orthophoto's parts, so a mosaic skips them.
    opened[index] = await openPart(partFiles[index], context).catch((error) =>
      hasErrorCode(error, 'tiff.singleBand') ? error : Promise.reject(error),
    );
  });
  const parts = opened.filter((part): part is Part => !(part instanceof Error));
  if (parts.length === 0) throw opened[0];

  const files = parts.map(({ file }) => file);
  const name = parts.length === 1 ? files[0].name : (ref.folder ?? `${files[0].name} and ${parts.length - 1} more`);
  const { pyramid, pixelToCrs, crs } = parts.length === 1 ? parts[0] : createMosaic(name, parts);
  const keepsBorder = ref.keepsBorder || parts.some(({ declaresNoData }) => declaresNoData);
  const { width, height, levels } = keepsBorder ? pyramid : removeBorder(pyramid, parts.length > 1);
  return {
    width,
    height,
    levels,
    name,
    files,
    pixelToCrs,
    crs,
    largestBlockBytes: context.blockCache.largestBlockBytes,
  };
}

import { RooftraceError } from '../i18n/error.ts';
import { createCachedPyramid } from './cache.ts';
import { readExifOrientation } from './exif.ts';
import type { ImageInfo } from './image-info.ts';
import type { ImageRef } from './image-ref.ts';
import type { Pyramid } from './pyramid.ts';
import { openRaster, type Raster } from './raster.ts';
import { type GeoreferenceOverride, resolveGeoreference } from './resolve-georeference.ts';

/** A georeferenced raster with a cache of recent reads. */
export interface Orthophoto extends ImageInfo, Pyramid {
  readonly raster: Raster;
}

/** Returns undefined if neither the files nor `override` determine the pixel size. */
export async function toOrthophoto(raster: Raster, override?: GeoreferenceOverride): Promise<Orthophoto | undefined> {
  const placement = await resolveGeoreference(raster, override);
  const exifOrientation = raster.files.length === 1 ? await readExifOrientation(raster.files[0]) : undefined;
  return placement && { ...createCachedPyramid(raster), name: raster.name, placement, exifOrientation, raster };
}

export async function openOrthophoto(ref: ImageRef): Promise<Orthophoto> {
  const raster = await openRaster(ref);
  const image = await toOrthophoto(raster, ref.given);
  if (image) return image;
  throw new RooftraceError(raster.pixelToCrs ? 'image.crsMissing' : 'image.notGeoreferenced', {
    fileName: raster.name,
  });
}

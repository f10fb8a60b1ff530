import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseResolutionFromName } from '../../formats/dataset/buildings.ts';
import { isMacMetadata } from '../../formats/file-tree.ts';
import { createReprojection, isOnWgs84 } from '../../geo/crs.ts';
import { boundsIntersect, getBounds, type Polygon } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { getFootprint, type ImageInfo } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { resolveImageRef } from '../image.ts';

const IMAGE_EXTENSION = /\.(jpe?g|png|tiff?)$/i;

/** An `--unlabelled` argument: an IMAGE, or a directory of separate images whose name ends with their resolution. */
export async function listUnlabelledImages(path: string): Promise<ImageRef[]> {
  const pixelSize = parseResolutionFromName(path);
  const isDirectory = (await stat(path).catch(() => undefined))?.isDirectory();
  if (!isDirectory || !pixelSize) return [await resolveImageRef(path)];
  const names = (await readdir(path)).filter((name) => IMAGE_EXTENSION.test(name) && !isMacMetadata(name));
  if (names.length === 0) throw new RooftraceError('training.noImages', { path });
  return names.sort().map((name) => ({ files: [join(path, name)], given: { pixelSize } }));
}

/** The footprint of `other` in the CRS of `image`, if they overlap. */
export function projectFootprint(image: ImageInfo, other: ImageInfo): Polygon[] {
  const [from, to] = [other.placement.crs, image.placement.crs];
  const isSameCrs = from.definition === to.definition;
  if (!isSameCrs && !(isOnWgs84(from) && isOnWgs84(to))) return [];
  const ring = isSameCrs ? getFootprint(other) : getFootprint(other).map(createReprojection(from, to));
  return boundsIntersect(getBounds(ring), getBounds(getFootprint(image))) ? [[ring]] : [];
}

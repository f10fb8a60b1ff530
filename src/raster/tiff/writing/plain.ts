import type { Affine } from '../../../geo/affine.ts';
import type { Pixels } from '../../../platform/pixels.ts';
import { createImageTags, createTransformTag, encodeDirectory, encodeHeader, HEADER_BYTES, type Tag } from './tags.ts';

const ROWS_PER_STRIP = 64;

/** Encodes `pixels` as an uncompressed RGBA GeoTIFF in a projected CRS, as parts for a `Blob`. */
export function encodeGeoTiff({ width, height, data }: Pixels, t: Affine, epsg: number): BlobPart[] {
  const stripBytes = ROWS_PER_STRIP * width * 4;
  const strips = { length: Math.ceil(height / ROWS_PER_STRIP) };
  const tags: Tag[] = [
    ...createImageTags(width, height, 4),
    [259, Uint16Array.of(1)], // uncompressed
    [273, Uint32Array.from(strips, (_, i) => HEADER_BYTES + i * stripBytes)],
    [278, Uint32Array.of(ROWS_PER_STRIP)],
    [279, Uint32Array.from(strips, (_, i) => Math.min(stripBytes, data.length - i * stripBytes))],
    createTransformTag(t),
    [34735, Uint16Array.of(1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, epsg)], // projected, pixel is area
  ];
  const start = HEADER_BYTES + data.length;
  return [encodeHeader(start, false), data, encodeDirectory(tags, start)];
}

import { getAxisScales } from '../../geo/affine.ts';
import type { ImageInfo } from '../../raster/image-info.ts';

/** Formats a position in the image's CRS to a centimetre or better, whatever the CRS's unit. */
export function formatCoordinates({ placement }: ImageInfo, coordinate: readonly number[]): string {
  const [, metresPerUnit] = getAxisScales(placement.crsToGround);
  const fractionDigits = Math.max(0, Math.round(Math.log10(metresPerUnit)) + 2);
  return coordinate.map((value) => value.toFixed(fractionDigits)).join(', ');
}

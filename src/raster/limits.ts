import { RooftraceError } from '../i18n/error.ts';
import type { Size } from './rect.ts';

/** 20 km at 5 cm. */
const MAX_SIDE = 400_000;
export const MAX_PARTS = 10_000;
/** A JPEG, a PNG, or a tile or compressed strip of a TIFF is decoded whole. This is the browsers' canvas limit. */
export const MAX_BLOCK_PIXELS = 2 ** 28;

export function checkImageSize(
  name: string,
  { width, height }: Size,
  code: 'image.tooLarge' | 'mosaic.tooLarge',
): void {
  if (Math.max(width, height) <= MAX_SIDE) return;
  throw new RooftraceError(code, { name, width, height, limit: MAX_SIDE });
}

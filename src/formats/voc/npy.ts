import type { Size } from '../../raster/rect.ts';
import { VOID } from './palette.ts';

const MAGIC_AND_VERSION = [0x93, ...new TextEncoder().encode('NUMPY'), 1, 0];
const HEADER_BYTES = 128;

/** A mask as the NumPy array that LabelMe saves: little-endian int32, with −1 for void. */
export function encodeNpy({ width, height }: Size, values: ArrayLike<number>): Uint8Array {
  const textLength = HEADER_BYTES - MAGIC_AND_VERSION.length - 2;
  const description = `{'descr': '<i4', 'fortran_order': False, 'shape': (${height}, ${width}), }`;
  const text = new TextEncoder().encode(`${description.padEnd(textLength - 1)}\n`);
  const bytes = new Uint8Array(HEADER_BYTES + 4 * values.length);
  bytes.set([...MAGIC_AND_VERSION, textLength, 0, ...text]);
  new Int32Array(bytes.buffer, HEADER_BYTES).set(Int32Array.from(values, (value) => (value === VOID ? -1 : value)));
  return bytes;
}

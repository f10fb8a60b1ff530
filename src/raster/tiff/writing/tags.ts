import type { Affine } from '../../../geo/affine.ts';
import type { Bands } from './tile.ts';

/** A `Uint8Array` is written as ASCII. */
export type Tag = readonly [id: number, values: Uint8Array | Uint16Array | Uint32Array | Float64Array | BigUint64Array];

const FIELD_TYPES: Record<string, number> = {
  Uint8Array: 2,
  Uint16Array: 3,
  Uint32Array: 4,
  Float64Array: 12,
  BigUint64Array: 16,
};

/** Large enough for a classic or a BigTIFF header. */
export const HEADER_BYTES = 16;

export function encodeHeader(firstDirectory: number, isBig: boolean): Uint8Array<ArrayBuffer> {
  const words = isBig ? [0x2b4949, 8, firstDirectory, firstDirectory / 2 ** 32] : [0x2a4949, firstDirectory, 0, 0];
  return new Uint8Array(Uint32Array.from(words).buffer);
}

/**
 * Encodes a directory for the even file offset `start`. Unless `isLast`, the next directory must follow it directly.
 */
export function encodeDirectory(
  tags: readonly Tag[],
  start: number,
  { isBig = false, isLast = true } = {},
): Uint8Array<ArrayBuffer> {
  const [countBytes, wordBytes] = isBig ? [8, 8] : [2, 4];
  const entryBytes = 4 + 2 * wordBytes;
  const nextOffsetPosition = countBytes + tags.length * entryBytes;
  let end = nextOffsetPosition + wordBytes;
  const bytes = new Uint8Array(tags.reduce((size, [, values]) => size + values.byteLength + 1, end));
  const view = new DataView(bytes.buffer);
  const setWord = (offset: number, value: number) =>
    isBig ? view.setBigUint64(offset, BigInt(value), true) : view.setUint32(offset, value, true);
  view.setUint16(0, tags.length, true);
  tags
    .toSorted(([a], [b]) => a - b)
    .forEach(([id, values], i) => {
      const entry = countBytes + i * entryBytes;
      view.setUint16(entry, id, true);
      view.setUint16(entry + 2, FIELD_TYPES[values[Symbol.toStringTag]], true);
      setWord(entry + 4, values.length);
      const isInline = values.byteLength <= wordBytes;
      bytes.set(
        new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
        isInline ? entry + 4 + wordBytes : end,
      );
      if (isInline) return;
      setWord(entry + 4 + wordBytes, start + end);
      end += values.byteLength + (values.byteLength % 2);
    });
  setWord(nextOffsetPosition, isLast ? 0 : start + end);
  return bytes.subarray(0, end);
}

/** Tags of an 8-bit image: RGBA, grey or palette. */
export function createImageTags(width: number, height: number, bands: Bands): Tag[] {
  const [samples, palette] = typeof bands === 'number' ? [bands] : [1, bands.palette];
  const tags: Tag[] = [
    [256, Uint32Array.of(width)],
    [257, Uint32Array.of(height)],
    [258, new Uint16Array(samples).fill(8)], // bits per sample
    [262, Uint16Array.of(palette ? 3 : bands === 4 ? 2 : 1)], // a palette, RGB, or black is zero
    [277, Uint16Array.of(samples)],
  ];
  if (palette)
    return [
      ...tags,
      [320, Uint16Array.from([0, 1, 2].flatMap((channel) => palette.map((colour) => colour[channel] * 257)))],
    ];
  return bands === 4 ? [...tags, [338, Uint16Array.of(2)]] : tags; // the fourth sample is alpha
}

export const createTransformTag = (t: Affine): Tag => [
  34264,
  Float64Array.of(t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], 0, 0, 0, 0, 0, 0, 0, 1),
];

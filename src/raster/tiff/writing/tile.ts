import { deflate } from '#platform/codecs';
import { createPixels, getPixelWords, type Pixels } from '../../../platform/pixels.ts';
import { downsampleInto } from '../../downsample.ts';
import { deflateLiterals } from './huffman-deflate.ts';

export const TILE_SIZE = { width: 256, height: 256 };

const residualBuffer = new Int32Array(TILE_SIZE.width * TILE_SIZE.height);

/** A compressed tile, with its downsampled pixels for the next overview. */
export interface EncodedTile {
  readonly column: number;
  readonly row: number;
  readonly bytes: Uint8Array;
  readonly downsampled: Pixels;
}

/** RGBA, or one band taken from the red channel: grey levels, or indices into a palette of RGB colours. */
export type Bands = 1 | 4 | { readonly palette: readonly (readonly number[])[] };

/** Reads `pixels` synchronously, so the caller may reuse them at once. */
export async function encodeTile(pixels: Pixels, column: number, row: number, bands: Bands): Promise<EncodedTile> {
  const half = createPixels(TILE_SIZE.width / 2, TILE_SIZE.height / 2);
  (typeof bands === 'number' ? downsampleInto : decimateInto)(pixels, half);
  const residuals = applyPredictor(getPixelWords(pixels));
  // Masks and nodata have long runs, which need Deflate's matches.
  const hasRuns = bands !== 4 || getPixelWords(half).includes(0);
  const bytes = hasRuns
    ? await deflate(bands === 4 ? new Uint8Array(residuals.buffer.slice()) : new Uint8Array(residuals))
    : deflateLiterals(residuals);
  return { column, row, downsampled: half, bytes };
}

/** Nearest-neighbour downsampling, because palette indices cannot be averaged. */
function decimateInto(pixels: Pixels, half: Pixels): void {
  const [from, to] = [getPixelWords(pixels), getPixelWords(half)];
  for (let i = 0; i < to.length; i++) to[i] = from[2 * (i - (i % half.width)) * 2 + 2 * (i % half.width)];
}

/** Subtracts four bytes at once, keeping each borrow out of the next byte. The result is valid until the next call. */
function applyPredictor(words: Int32Array): Int32Array<ArrayBuffer> {
  const result = residualBuffer;
  const width = TILE_SIZE.width;
  for (let start = 0; start < words.length; start += width) {
    for (let i = start, previous = 0; i < start + width; i++) {
      const word = words[i];
      result[i] = (((word | 0x80808080) - (previous & 0x7f7f7f7f)) | 0) ^ ((word ^ ~previous) & 0x80808080);
      previous = word;
    }
  }
  return result;
}

import { constants, deflateSync, inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { getPixelWords, type Pixels } from './pixels.ts';

// Each tile is decoded once, and callers parallelise across tiles.
sharp.cache(false);
sharp.concurrency(1);

/** Decodes JPEG, PNG or WebP to the values that were stored, ignoring any colour profile. */
export async function decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  const { data, info } = await sharp(bytes, { ignoreIcc: true, limitInputPixels: 2 ** 28 })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return {
    width: info.width,
    height: info.height,
    data: new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length),
  };
}

const idleRgbBuffers: Int32Array[] = [];

/** `quality` is from 0 to 1. Transparent pixels come out black. */
export async function encodeJpeg(pixels: Pixels, quality: number): Promise<Uint8Array> {
  const { width, height } = pixels;
  const wordCount = 3 * Math.ceil((width * height) / 4);
  const idleBuffer = idleRgbBuffers.pop();
  const rgb = idleBuffer?.length === wordCount ? idleBuffer : new Int32Array(wordCount);
  removeAlpha(getPixelWords(pixels), rgb);
  const jpeg = await sharp(new Uint8Array(rgb.buffer, 0, 3 * width * height), { raw: { width, height, channels: 3 } })
    .jpeg({ quality: Math.round(quality * 100), optimiseCoding: false })
    .toBuffer();
  idleRgbBuffers.push(rgb);
  return jpeg;
}

/** Packs four pixels into three words. sharp's `removeAlpha` copies byte by byte, which takes a third of an encoding. */
function removeAlpha(rgba: Int32Array, rgb: Int32Array): void {
  for (let i = 0, out = 0, length = rgb.length | 0; out < length; i += 4, out += 3) {
    const second = rgba[i + 1];
    const third = rgba[i + 2];
    rgb[out] = (rgba[i] & 0xffffff) | (second << 24);
    rgb[out + 1] = ((second >> 8) & 0xffff) | (third << 16);
    rgb[out + 2] = ((third >> 16) & 0xff) | (rgba[i + 3] << 8);
  }
}

/** Decompresses zlib data that holds at most `size` bytes. */
export async function inflate(bytes: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array<ArrayBuffer>> {
  return inflateSync(bytes, { chunkSize: size + 64, maxOutputLength: size });
}

/** Compresses data with long runs of equal bytes to a zlib stream. */
export async function deflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(deflateSync(bytes, { strategy: constants.Z_RLE, memLevel: 9, chunkSize: bytes.length + 1024 }));
}

import { decodeImage, encodeJpeg } from '#platform/codecs';
import { getPixelWords, type Pixels } from '../../platform/pixels.ts';

const JPEG_QUALITY = 0.9;

/** Encodes a JPEG, plus a 1-bit mask if some pixels have no data. Returns undefined if no pixel has data. */
export async function encodeDisplayTile(pixels: Pixels): Promise<{ jpeg: Uint8Array; mask?: Uint8Array } | undefined> {
  const words = getPixelWords(pixels);
  if (!words.includes(0)) return { jpeg: await encodeJpeg(pixels, JPEG_QUALITY) };
  const mask = new Uint8Array(Math.ceil(words.length / 8));
  for (let i = 0; i < words.length; i++) mask[i >> 3] |= (words[i] >>> 31) << (i & 7);
  return mask.some(Boolean) ? { mask, jpeg: await encodeJpeg(pixels, JPEG_QUALITY) } : undefined;
}

export async function decodeDisplayTile(jpeg: Uint8Array<ArrayBuffer>, mask: Uint8Array): Promise<Pixels> {
  const pixels = await decodeImage(jpeg);
  const words = getPixelWords(pixels);
  if (mask.length > 0) for (let i = 0; i < words.length; i++) words[i] &= -((mask[i >> 3] >> (i & 7)) & 1);
  return pixels;
}

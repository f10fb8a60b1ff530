import { clamp } from '../../geometry/numbers.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { type DecodedBlock, JPEG, usesPlatformCodec, YCBCR } from './decoders.ts';
import type { Directory } from './directory.ts';

/** Converts `count` pixels of a block, starting at index `from`, to words at index `to` of the target. */
export type RowWriter = (from: number, to: number, count: number) => void;

export type ColourConverter = (planes: readonly DecodedBlock[], target: Int32Array) => RowWriter;

const WHITE_IS_ZERO = 0;
const BLACK_IS_ZERO = 1;
const RGB = 2;
const PALETTE = 3;
const OPAQUE = 0xff000000;

export function checkIsColourImage({ file, bandCount, bitsPerSample, photometric }: Directory): void {
  if (bandCount < 3 && bitsPerSample > 8) {
    throw new RooftraceError('tiff.singleBand', { fileName: file.name, bitsPerSample });
  }
  if (![WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE, YCBCR].includes(photometric) || bitsPerSample < 8) {
    throw new RooftraceError('tiff.unsupportedColourSpace', { fileName: file.name });
  }
}

/**
 * Estimates the sample value of white from one block, or returns 0 if the block is empty. Cameras store 10, 12 or 14
 * bits in 16, and floats range up to 1 or to any of those maxima.
 */
export function estimateWhiteLevel(directory: Directory, planes: readonly DecodedBlock[]): number {
  const [noData, { colours }] = [getNoDataValue(directory), getBandRoles(directory)];
  let brightest = 0;
  for (const { samples, stride, first } of colours.map((index) => selectBand(planes, index))) {
    for (let i = first; i < samples.length; i += stride) {
      if (samples[i] > brightest && samples[i] !== noData) brightest = samples[i];
    }
  }
  if (brightest === 0) return 0;
  // Reflectance can exceed 1 on a specular roof.
  if (directory.sampleFormat === 3 && brightest < 8) return 1;
  return [255, 1023, 4095, 16383, 65535].find((white) => brightest <= white) ?? brightest;
}

/** `full` is the full-resolution directory, whose band roles also apply to its overviews. */
export function createColourConverter(
  full: Directory,
  stored: Directory,
  getWhiteLevel: () => number,
): ColourConverter {
  const { colours, alpha: alphaBand } = getBandRoles(full);
  // Alpha takes precedence, because some programs also declare black as nodata, which would remove shadows.
  const noData = alphaBand === undefined ? getNoDataValue(full) : undefined;
  // JPEG ringing affects the alpha band too.
  const maxTransparentAlpha = stored.compression === JPEG ? 127 : 0;
  const palette = full.bandCount < 3 ? createPalette(full) : undefined;
  const isYCbCr = stored.photometric === YCBCR && !usesPlatformCodec(stored);
  const isRgba = String(colours) === '0,1,2' && full.bitsPerSample === 8 && !isYCbCr && noData === undefined;

  return (planes, target) => {
    const { samples, stride } = planes[0];
    if (isRgba && stride === 4 && (alphaBand === 3 || usesPlatformCodec(stored))) {
      const words = new Int32Array(samples.buffer, samples.byteOffset, samples.length / 4);
      return (from, to, count) =>
        copyRgba(words.subarray(from, from + count), target.subarray(to), maxTransparentAlpha);
    }
    const [{ samples: reds, first: red }, { samples: greens, first: green }, { samples: blues, first: blue }] =
      colours.map((index) => selectBand(planes, index));
    const alpha = alphaBand === undefined ? undefined : selectBand(planes, alphaBand);
    const gain = full.bitsPerSample === 8 ? 1 : 255 / (getWhiteLevel() || (full.sampleFormat === 3 ? 1 : 65535));
    return (from, to, count) => {
      for (let out = to, i = from * stride; out < to + count; out++, i += stride) {
        const r = reds[i + red];
        const g = greens[i + green];
        const b = blues[i + blue];
        if (
          alpha ? alpha.samples[i + alpha.first] <= maxTransparentAlpha : r === noData && g === noData && b === noData
        )
          target[out] = 0;
        else if (palette) target[out] = palette[r];
        else if (isYCbCr) target[out] = convertYCbCr(r, g - 128, b - 128);
        else if (full.bitsPerSample === 8) target[out] = OPAQUE | (b << 16) | (g << 8) | r;
        else target[out] = Number.isNaN(r) ? 0 : packRgb(r * gain, g * gain, b * gain);
      }
    };
  };
}

/** Nearly all pixels are opaque, so they are copied at once and checked four at a time. */
function copyRgba(source: Int32Array, target: Int32Array, maxTransparentAlpha: number): void {
  target.set(source);
  for (let i = 0, length = source.length; i < length; i += 4) {
    if (i + 3 < length && (source[i] & source[i + 1] & source[i + 2] & source[i + 3]) >> 24 === -1) continue;
    for (let index = i; index < i + 4 && index < length; index++)
      target[index] = source[index] >>> 24 > maxTransparentAlpha ? source[index] | OPAQUE : 0;
  }
}

const toByte = (value: number) => clamp(value + 0.5, 0, 255) | 0;

const packRgb = (r: number, g: number, b: number) => OPAQUE | (toByte(b) << 16) | (toByte(g) << 8) | toByte(r);

const convertYCbCr = (y: number, cb: number, cr: number) =>
  packRgb(y + 1.402 * cr, y - 0.344136 * cb - 0.714136 * cr, y + 1.772 * cb);

/**
 * Indices of the red, green, blue and alpha bands. GDAL's metadata gives them by colour interpretation or by band name.
 */
function getBandRoles({ bandCount, extraSamples, gdalMetadata = '' }: Directory): {
  colours: number[];
  alpha?: number;
} {
  const findBandBy = (role: string, value: string) => {
    const index = Number(new RegExp(`sample="(\\d+)" role="${role}">\\s*${value}\\s*<`, 'i').exec(gdalMetadata)?.[1]);
    return index < bandCount ? index : undefined;
  };
  const findBand = (colour: string) => findBandBy('colorinterp', colour) ?? findBandBy('description', colour);
  const extra = extraSamples.findIndex((kind) => kind === 1 || kind === 2);
  return {
    colours: bandCount < 3 ? [0, 0, 0] : ['red', 'green', 'blue'].map((role, i) => findBand(role) ?? i),
    alpha: extra < 0 ? findBand('alpha') : bandCount - extraSamples.length + extra,
  };
}

export const hasAlphaBand = (directory: Directory) => getBandRoles(directory).alpha !== undefined;

function getNoDataValue({ noData, sampleFormat, bitsPerSample }: Directory): number | undefined {
  return noData !== undefined && sampleFormat === 3 && bitsPerSample === 32 ? Math.fround(noData) : noData;
}

function selectBand(planes: readonly DecodedBlock[], index: number) {
  return planes.length > 1 ? { ...planes[index], first: 0 } : { ...planes[0], first: index };
}

function createPalette({ colourMap, photometric }: Directory): Int32Array {
  return Int32Array.from({ length: 256 }, (_, i) => {
    if (!colourMap) return OPAQUE | ((photometric === WHITE_IS_ZERO ? 255 - i : i) * 0x10101);
    return OPAQUE | ((colourMap[512 + i] >> 8) << 16) | (colourMap[256 + i] & 0xff00) | (colourMap[i] >> 8);
  });
}

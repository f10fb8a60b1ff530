import { type DecodedPng, decode, encode, hasPngSignature } from 'fast-png';
import { decodeImage, encodeJpeg } from '#platform/codecs';
import { RooftraceError } from '../../i18n/error.ts';
import { type ByteSource, readAll } from '../../platform/files.ts';
import { openJpegOrPngLevel } from '../../raster/jpeg-png.ts';
import { type Colour, PALETTE, VOID } from '../voc/palette.ts';
import { encodePaletteMask } from '../voc/write-mask.ts';
import { checkTileSize } from './files.ts';

/** A mask file's samples, interleaved, with one array element for each. */
interface MaskImage extends Pick<DecodedPng, 'width' | 'height' | 'channels' | 'palette'> {
  readonly samples: Uint8Array | Uint16Array;
  readonly isPng: boolean;
}

export interface MaskFile {
  readonly width: number;
  readonly height: number;
  /** Palette indices, grey levels, or the legend indices of colours. */
  readonly values: Uint8Array | Uint16Array;
  /** Grey levels can be class indices, or the black and white of a binary image. */
  readonly isGrey: boolean;
  /** The colour that the file shows for a value, if it has a palette. */
  readonly palette?: readonly Colour[];
  /** The file again, in its own colour type and palette, with new `values`. Unchanged pixels keep their samples. */
  encode(values: ArrayLike<number>): Promise<Uint8Array>;
}

const packColour = ([red, green, blue]: Colour) => red | (green << 8) | (blue << 16);

/** Reads a palette, grey or RGB mask. In an RGB mask, a value is a colour's index in `colours`, or else in VOC's. */
export async function readMaskFile(file: ByteSource, colours: readonly Colour[] = []): Promise<MaskFile> {
  const image = await decodeMaskImage(file);
  const { width, height, palette } = image;
  const isGreyRamp = palette?.length === 256 && palette.every((colour, i) => packColour(colour) === i * 0x010101);
  const { values, isGrey } =
    image.channels === 1
      ? { values: image.samples, isGrey: !palette || isGreyRamp }
      : convertColours(file.name, image, colours);
  const getColour = (value: number) =>
    isGrey ? [value, value, value] : ((value === VOID ? undefined : colours[value]) ?? PALETTE[value]);
  const encodeValues = (newValues: ArrayLike<number>) => encodeMaskImage(image, values, newValues, getColour);
  return { width, height, values, isGrey, palette: isGrey ? undefined : palette, encode: encodeValues };
}

async function decodeMaskImage(file: ByteSource): Promise<MaskImage> {
  const bytes = await readAll(file);
  const isPng = hasPngSignature(bytes);
  const header = { ...file, read: async (offset: number, length: number) => bytes.slice(offset, offset + length) };
  try {
    if (isPng) {
      const view = new DataView(bytes.buffer, bytes.byteOffset);
      checkTileSize(file.name, { width: view.getUint32(16), height: view.getUint32(20) });
      const png = decode(bytes);
      return { ...png, samples: unpackSamples(png), isPng };
    }
    checkTileSize(file.name, await openJpegOrPngLevel(header, 'jpeg'));
    const { width, height, data } = await decodeImage(bytes);
    return { width, height, channels: 4, samples: new Uint8Array(data), isPng };
  } catch (cause) {
    if (cause instanceof RooftraceError) throw cause;
    throw new RooftraceError('dataset.invalidMask', { fileName: file.name }, { cause });
  }
}

function unpackSamples({ width, height, depth, data }: DecodedPng): Uint8Array | Uint16Array {
  if (depth >= 8) return data as Uint8Array | Uint16Array;
  const samples = new Uint8Array(width * height);
  const rowBytes = Math.ceil((width * depth) / 8);
  for (let y = 0, index = 0; y < height; y++) {
    for (let bit = 0; bit < width * depth; bit += depth) {
      samples[index++] = (data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    }
  }
  return samples;
}

function convertColours(fileName: string, { width, height, channels, samples }: MaskImage, colours: readonly Colour[]) {
  const shift = 8 * (samples.BYTES_PER_ELEMENT - 1);
  const step = channels >= 3 ? 1 : 0;
  const packed = new Int32Array(width * height);
  for (let i = 0, offset = 0; i < packed.length; i++, offset += channels) {
    if (channels % 2 === 0 && samples[offset + channels - 1] >> shift < 128) continue;
    const [red, green, blue] = [samples[offset], samples[offset + step], samples[offset + 2 * step]];
    packed[i] = (red >> shift) | ((green >> shift) << 8) | ((blue >> shift) << 16);
  }
  const distinct = new Set(packed.filter((colour, i) => colour !== packed[i - 1]));
  const declared = new Map(colours.map((colour, index) => [packColour(colour), index]));
  const isGrey = distinct.values().every((colour) => colour === (colour & 255) * 0x010101 && !declared.get(colour));
  if (isGrey) return { values: new Uint8Array(packed), isGrey };

  const indices = new Map([...PALETTE.map((colour, index) => [packColour(colour), index] as const), ...declared]);
  indices.set(packColour(PALETTE[VOID]), VOID);
  for (const colour of distinct.difference(indices)) {
    if (colours.filter((other) => packColour(other) !== packColour(PALETTE[VOID])).length > 2) {
      const channelValues = [colour & 255, (colour >> 8) & 255, colour >> 16];
      throw new RooftraceError('dataset.undeclaredColour', { fileName, colour: channelValues.join(',') });
    }
    // With one class, any bright colour is that class.
    indices.set(colour, Number((colour & 0x808080) !== 0));
  }
  const values = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++)
    values[i] = packed[i] === packed[i - 1] ? values[i - 1] : (indices.get(packed[i]) ?? 0);
  return { values, isGrey };
}

async function encodeMaskImage(
  { width, height, channels, palette, samples, isPng }: MaskImage,
  oldValues: Uint8Array | Uint16Array,
  values: ArrayLike<number>,
  getColour: (value: number) => Colour,
): Promise<Uint8Array> {
  if (palette) {
    const data = Uint8Array.from(values);
    const maxValue = data.reduce((max, value) => Math.max(max, value), 0);
    return encodePaletteMask({ width, height, data }, [...palette, ...PALETTE.slice(palette.length, maxValue + 1)]);
  }
  const data = samples.slice();
  const scale = channels > 1 && samples instanceof Uint16Array ? 257 : 1;
  const pixelsByValue = new Map<number, ArrayLike<number>>();
  const createPixel = (value: number) => {
    // The file's own pixel for a value keeps its convention, such as a transparent background.
    const index = oldValues.indexOf(value);
    if (index >= 0) return samples.subarray(index * channels, (index + 1) * channels);
    const colour = channels >= 3 ? getColour(value) : [value];
    return [...colour, 255].slice(0, channels).map((level) => level * scale);
  };
  for (let i = 0; i < oldValues.length; i++) {
    if (values[i] === oldValues[i]) continue;
    const pixel = pixelsByValue.get(values[i]) ?? createPixel(values[i]);
    pixelsByValue.set(values[i], pixel);
    data.set(pixel, i * channels);
  }
  if (!isPng) return encodeJpeg({ width, height, data: new Uint8ClampedArray(data) }, 1);
  return encode({ width, height, channels, data, depth: data instanceof Uint16Array ? 16 : 8 });
}

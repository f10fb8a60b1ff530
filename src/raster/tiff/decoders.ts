import { getDecoder } from 'geotiff';
import { decodeImage, inflate } from '#platform/codecs';
import { RooftraceError } from '../../i18n/error.ts';
import { type Directory, UNCOMPRESSED } from './directory.ts';
import { createLercDecoder } from './lerc.ts';
import { createLzwDecoder } from './lzw.ts';

export type Samples =
  Uint8Array | Uint8ClampedArray | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** One decompressed plane of a block. The first sample of a pixel is at its index times `stride`. */
export interface DecodedBlock {
  readonly samples: Samples;
  readonly stride: number;
}

export type BlockDecoder = (bytes: Uint8Array<ArrayBuffer>, rows: number) => Promise<DecodedBlock>;

export const JPEG = 7;
const LZW = 5;
const PACKBITS = 32773;
const LERC = 34887;
const ZSTD = 50000;
const WEBP = 50001;
const DEFLATE = [8, 32946];
const DECODED_BY_GEOTIFF = [JPEG, PACKBITS, ZSTD];
const MISSING_CODECS: Record<number, string> = {
  6: 'old-style JPEG',
  34712: 'JPEG 2000',
  34925: 'LZMA',
  50002: 'JPEG XL',
  52546: 'JPEG XL',
};
export const YCBCR = 6;

/** By TIFF's sample format (unsigned, signed, float) and bits. */
const ARRAY_TYPES: Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => Samples> = {
  '1/1': Uint8Array,
  '1/8': Uint8Array,
  '1/16': Uint16Array,
  '2/16': Int16Array,
  '1/32': Uint32Array,
  '2/32': Int32Array,
  '3/32': Float32Array,
  '3/64': Float64Array,
};

/** The platform's codecs are many times faster than geotiff.js's, but decode only 8-bit colour images. */
export const usesPlatformCodec = ({ compression, bandCount, planeCount, bitsPerSample }: Directory) =>
  compression === WEBP || (compression === JPEG && bandCount === 3 && planeCount === 1 && bitsPerSample === 8);

/** Returns a factory of decoders. A decoder may reuse its buffer, so it handles one block at a time. */
export async function createDecoderFactory(directory: Directory): Promise<() => BlockDecoder> {
  const { file, bitsPerSample, blockWidth, predictor, image } = directory;
  if (usesPlatformCodec(directory)) {
    return () => async (bytes, rows) => {
      const { width, height, data } = await decodeImage(prependJpegTables(bytes, directory));
      if (width !== blockWidth || height < rows)
        throw new Error(`a block decodes to ${width} × ${height} pixels instead of ${blockWidth} × ${rows}`);
      return { samples: data, stride: 4 };
    };
  }
  const ArrayType = ARRAY_TYPES[`${directory.sampleFormat}/${bitsPerSample}`];
  if (!ArrayType || (directory.photometric === YCBCR && directory.isSubsampled)) {
    throw new RooftraceError('tiff.unsupportedSampleType', { fileName: file.name, bitsPerSample });
  }
  if (directory.compression === LERC) {
    const decodeLerc = await createLercDecoder(directory);
    return () => decodeLerc;
  }
  const stride = directory.bandCount / directory.planeCount;
  const rowBytes = Math.ceil((blockWidth * stride * bitsPerSample) / 8);
  const createDecompressor = await createDecompressorFactory(directory, rowBytes * directory.blockHeight);
  return () => {
    const decompress = createDecompressor();
    return async (compressed, rows) => {
      const bytes = alignBytes(await decompress(compressed)).subarray(0, rowBytes * rows);
      if (bytes.length < rowBytes * rows)
        throw new Error(`a block decodes to ${bytes.length} bytes instead of ${rowBytes * rows}`);
      if (bitsPerSample === 1) return { samples: unpackBits(bytes, blockWidth * stride, rows), stride };
      // Undoing the floating-point predictor already yields native byte order.
      if (bitsPerSample > 8 && !image.littleEndian && predictor !== 3) swapBytes(bytes, bitsPerSample / 8);
      const samples = new ArrayType(bytes.buffer, bytes.byteOffset, blockWidth * stride * rows);
      if (predictor === 2) undoDifferencing(samples, blockWidth * stride, stride);
      return { samples, stride };
    };
  };
}

type Bytes = Uint8Array<ArrayBuffer>;

const alignBytes = (bytes: Bytes) => (bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes));

async function createDecompressorFactory(
  directory: Directory,
  size: number,
): Promise<() => (bytes: Bytes) => Promise<Bytes>> {
  const { compression, predictor } = directory;
  const hasOwnDecoder = compression === UNCOMPRESSED || compression === LZW || DEFLATE.includes(compression);
  if (!hasOwnDecoder && !DECODED_BY_GEOTIFF.includes(compression)) {
    const codec = MISSING_CODECS[compression] ?? `codec ${compression}`;
    throw new RooftraceError('tiff.unsupportedCompression', { fileName: directory.file.name, codec });
  }
  const library = await getDecoder(hasOwnDecoder ? UNCOMPRESSED : compression, {
    tileWidth: directory.blockWidth,
    tileHeight: directory.blockHeight,
    planarConfiguration: directory.image.planarConfiguration,
    bitsPerSample: Array(directory.bandCount).fill(directory.bitsPerSample),
    // geotiff.js undoes differencing before it swaps bytes, so only the floating-point predictor is left to it.
    predictor: predictor === 3 ? 3 : 1,
    JPEGTables: directory.jpegTables && Uint8Array.from(directory.jpegTables),
  } as Parameters<typeof getDecoder>[1]);
  return () => {
    const expand = compression === LZW ? createLzwDecoder() : DEFLATE.includes(compression) ? inflate : undefined;
    return async (compressed) => {
      const bytes = expand ? await expand(compressed, size) : compressed;
      if (hasOwnDecoder && predictor !== 3) return bytes;
      return new Uint8Array((await library.decode(new Uint8Array(bytes).buffer)) as ArrayBuffer);
    };
  };
}

/** A TIFF stores the tables that its JPEG blocks share in a tag, between start and end markers of their own. */
function prependJpegTables(bytes: Uint8Array<ArrayBuffer>, { jpegTables }: Directory) {
  if (!jpegTables) return bytes;
  const jpeg = new Uint8Array(jpegTables.length + bytes.length - 4);
  jpeg.set(Uint8Array.from(jpegTables).subarray(0, -2));
  jpeg.set(bytes.subarray(2), jpegTables.length - 2);
  return jpeg;
}

function unpackBits(bytes: Uint8Array, rowLength: number, rows: number): Uint8Array {
  const samples = new Uint8Array(rowLength * rows);
  for (let row = 0, out = 0; row < rows; row++) {
    const start = row * Math.ceil(rowLength / 8);
    for (let i = 0; i < rowLength; i++) samples[out++] = (bytes[start + (i >> 3)] >> (7 - (i & 7))) & 1;
  }
  return samples;
}

function swapBytes(bytes: Uint8Array, size: number): void {
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

function undoDifferencing(samples: Samples, rowLength: number, stride: number): void {
  if (stride === 4 && samples instanceof Uint8Array) {
    accumulateRgba(new Int32Array(samples.buffer, samples.byteOffset, samples.length / 4), rowLength / 4);
    return;
  }
  // The predictor operates on integers, even for float samples.
  const values =
    samples instanceof Float32Array ? new Uint32Array(samples.buffer, samples.byteOffset, samples.length) : samples;
  for (let start = 0; start < values.length; start += rowLength) {
    for (let i = start + stride; i < start + rowLength; i++) values[i] += values[i - stride];
  }
}

/** Adds four bytes at once, keeping each carry out of the next byte. */
function accumulateRgba(words: Int32Array, width: number): void {
  for (let i = 0, length = words.length | 0; i < length;) {
    for (let sum = 0, rowEnd = (i + width) | 0; i < rowEnd; i++) {
      const word = words[i];
      sum = (((sum & 0x7f7f7f7f) + (word & 0x7f7f7f7f)) | 0) ^ ((sum ^ word) & (0x80808080 | 0));
      words[i] = sum;
    }
  }
}

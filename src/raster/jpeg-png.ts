import { decodeImage } from '#platform/codecs';
import { RooftraceError, wrapErrors } from '../i18n/error.ts';
import { type ByteSource, readAll } from '../platform/files.ts';
import { getPixelWords, type Pixels } from '../platform/pixels.ts';
import { createBufferedSource } from '../platform/ranges.ts';
import type { Level } from './level.ts';
import { MAX_BLOCK_PIXELS } from './limits.ts';
import { copyPixels, type Size } from './rect.ts';

interface Header extends Size {
  readonly dataStart: number;
  /** Byte sequence that terminates the image data. */
  readonly endMarker: readonly number[];
  /** File offsets of the markers of a JPEG's Exif segments. */
  readonly exifMarkers: readonly number[];
}

const SEARCH_BYTES = 65_536;
const START_OF_SCAN = 0xda;
const EXIF = 0xe1;
const COMMENT = 0xfe;

/** Opens a JPEG or PNG. Only its header and end marker are read until pixels are requested. */
export async function openJpegOrPngLevel(file: ByteSource, format: 'jpeg' | 'png', noData?: number): Promise<Level> {
  const header = await (format === 'png' ? readPngHeader : readJpegHeader)(createBufferedSource(file));
  const { width, height } = header;
  if (width * height === 0) throw new Error('the header declares a size of 0 pixels');
  if (width * height > MAX_BLOCK_PIXELS) {
    throw new RooftraceError('image.jpegOrPngTooLarge', { fileName: file.name, width, height });
  }
  if (!(await hasEndMarker(file, header))) throw new RooftraceError('image.truncated', { fileName: file.name });

  const noDataWord = noData === undefined ? 0 : 0xff000000 | (noData * 0x10101);
  const readInto = async (target: Pixels, x: number, y: number) => {
    const bytes = await readAll(file);
    // A world file describes the pixels as stored, but a browser would apply the Exif orientation.
    for (const offset of header.exifMarkers) bytes[offset] = COMMENT;
    const pixels = await wrapErrors('image.corrupt', { fileName: file.name }, () => decodeImage(bytes));
    const words = getPixelWords(pixels);
    for (let i = 0; i < words.length; i++)
      words[i] = words[i] >>> 24 === 0 || words[i] === noDataWord ? 0 : words[i] | 0xff000000;
    copyPixels(pixels, target, -x, -y);
  };
  return { width, height, block: { width, height }, readInto };
}

async function readDataView(file: ByteSource, offset: number, length: number): Promise<DataView> {
  if (offset + length > file.size) throw new RooftraceError('image.truncated', { fileName: file.name });
  return new DataView((await file.read(offset, length)).buffer);
}

async function readPngHeader(file: ByteSource): Promise<Header> {
  const view = await readDataView(file, 16, 8);
  const endMarker = [0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82];
  return { width: view.getUint32(0), height: view.getUint32(4), dataStart: 33, endMarker, exifMarkers: [] };
}

async function readJpegHeader(file: ByteSource): Promise<Header> {
  const exifMarkers: number[] = [];
  let size = { width: 0, height: 0 };
  for (let offset = 2; ;) {
    const segment = await readDataView(file, offset, 9);
    const marker = segment.getUint8(1);
    if (segment.getUint8(0) !== 0xff) throw new Error(`invalid JPEG marker at offset ${offset}`);
    if (marker === START_OF_SCAN) return { ...size, dataStart: offset, endMarker: [0xff, 0xd9], exifMarkers };
    if (marker === EXIF) exifMarkers.push(offset + 1);
    if (marker >= 0xc0 && marker <= 0xc2) size = { width: segment.getUint16(7), height: segment.getUint16(5) };
    offset += marker === 0xff ? 1 : 2 + segment.getUint16(2);
  }
}

/** Searches from the end, because cameras and GDAL append data of their own. */
async function hasEndMarker(file: ByteSource, { dataStart, endMarker }: Header): Promise<boolean> {
  for (let end = file.size; end > dataStart; end -= SEARCH_BYTES) {
    const start = Math.max(dataStart, end - SEARCH_BYTES);
    const bytes = await file.read(start, end - start + endMarker.length);
    for (let index = bytes.indexOf(endMarker[0]); index >= 0; index = bytes.indexOf(endMarker[0], index + 1)) {
      if (endMarker.every((byte, i) => bytes[index + i] === byte)) return true;
    }
  }
  return false;
}

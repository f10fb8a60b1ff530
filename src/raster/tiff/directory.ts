import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { RooftraceError } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import { createBufferedSource } from '../../platform/ranges.ts';
import { isLargeBlock } from '../decoded-block-cache.ts';
import { checkImageSize, MAX_BLOCK_PIXELS } from '../limits.ts';

/** One image file directory of a TIFF (the image, an overview or a mask), with the tags needed to decode it. */
export interface Directory {
  readonly file: ByteSource;
  readonly image: GeoTIFFImage;
  readonly width: number;
  readonly height: number;
  readonly isOverview: boolean;
  readonly isMask: boolean;
  /** A block is a tile or a strip. */
  readonly blockWidth: number;
  readonly blockHeight: number;
  readonly offsets: ArrayLike<number>;
  readonly byteCounts: ArrayLike<number>;
  readonly bandCount: number;
  /** 1 for pixel-interleaved samples, otherwise `bandCount`. */
  readonly planeCount: number;
  readonly bitsPerSample: number;
  readonly sampleFormat: number;
  readonly photometric: number;
  readonly compression: number;
  readonly predictor: number;
  readonly jpegTables?: ArrayLike<number>;
  readonly lercParameters?: ArrayLike<number>;
  readonly colourMap?: ArrayLike<number>;
  readonly extraSamples: readonly number[];
  readonly noData?: number;
  readonly gdalMetadata?: string;
  readonly isSubsampled: boolean;
}

const MAX_DIRECTORIES = 64;
const MAX_TAG_BYTES = 2 ** 27;
export const UNCOMPRESSED = 1;

export async function readDirectories(file: ByteSource): Promise<Directory[]> {
  const header = createBufferedSource(file);
  const fetchSlice = async ({ offset, length }: { offset: number; length: number }) => {
    if (offset >= file.size) throw new RooftraceError('image.truncated', { fileName: file.name });
    if (length > MAX_TAG_BYTES) throw new Error(`a tag declares ${length} bytes`);
    return { offset, length, data: (await header.read(offset, length)).buffer };
  };
  const tiff = await GeoTIFF.fromSource({
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    fileSize: file.size,
    close: async () => {},
  });
  // geotiff.js's lazy loading reads a big-endian file's offsets as little-endian.
  tiff.parser.eager = true;

  const directories: Directory[] = [];
  // Bounded, because the directory list of a corrupt file can be cyclic.
  while (directories.length < MAX_DIRECTORIES) {
    const image = await tiff.getImage(directories.length);
    directories.push(validateDirectory(splitStripsIntoRows(await parseDirectory(file, image))));
    if (image.fileDirectory.nextIFDByteOffset === 0) break;
  }
  return directories;
}

async function parseDirectory(file: ByteSource, image: GeoTIFFImage): Promise<Directory> {
  const tags = image.fileDirectory;
  const subfileType = (await tags.loadValue('NewSubfileType')) ?? 0;
  const bands = image.getSamplesPerPixel();
  return {
    file,
    image,
    width: image.getWidth(),
    height: image.getHeight(),
    isOverview: (subfileType & 1) !== 0,
    isMask: (subfileType & 4) !== 0,
    blockWidth: image.getTileWidth(),
    blockHeight: image.getTileHeight(),
    offsets: (await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [],
    byteCounts: (await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [],
    bandCount: bands,
    planeCount: image.planarConfiguration === 2 ? bands : 1,
    bitsPerSample: image.getBitsPerSample() || 1,
    sampleFormat: image.getSampleFormat(),
    photometric: (await tags.loadValue('PhotometricInterpretation')) ?? 1,
    compression: (await tags.loadValue('Compression')) ?? 1,
    predictor: (await tags.loadValue('Predictor')) ?? 1,
    jpegTables: await tags.loadValue('JPEGTables'),
    lercParameters: await tags.loadValue('LercParameters'),
    colourMap: await tags.loadValue('ColorMap'),
    extraSamples: Array.from((await tags.loadValue('ExtraSamples')) ?? []),
    noData: image.getGDALNoData() ?? undefined,
    gdalMetadata: await tags.loadValue('GDAL_METADATA'),
    isSubsampled: String((await tags.loadValue('YCbCrSubSampling')) ?? [2, 2]) !== '1,1',
  };
}

/** Very large uncompressed strips can be read one row at a time. */
function splitStripsIntoRows(directory: Directory): Directory {
  const { file, image, width, height, blockHeight, planeCount, compression } = directory;
  checkImageSize(file.name, directory, 'image.tooLarge');
  if (image.isTiled || compression !== UNCOMPRESSED || !isLargeBlock(width * blockHeight) || planeCount > 64)
    return directory;
  const rowBytes = Math.ceil((width * (directory.bandCount / planeCount) * directory.bitsPerSample) / 8);
  const getStripIndex = (i: number) =>
    Math.floor(i / height) * Math.ceil(height / blockHeight) + Math.floor((i % height) / blockHeight);
  const rows = { length: height * planeCount };
  return {
    ...directory,
    blockHeight: 1,
    offsets: Float64Array.from(
      rows,
      (_, i) => directory.offsets[getStripIndex(i)] + ((i % height) % blockHeight) * rowBytes,
    ),
    byteCounts: Float64Array.from(rows, (_, i) => directory.byteCounts[getStripIndex(i)] && rowBytes),
  };
}

function validateDirectory(directory: Directory): Directory {
  const { file, width, height, blockWidth, blockHeight, offsets, byteCounts } = directory;
  if (blockWidth * blockHeight * Math.max(1, (directory.bandCount * directory.bitsPerSample) / 32) > MAX_BLOCK_PIXELS) {
    throw new RooftraceError('tiff.blockTooLarge', { fileName: file.name });
  }
  const blockCount = Math.ceil(width / blockWidth) * Math.ceil(height / blockHeight) * directory.planeCount;
  if (!(blockCount > 0 && offsets.length >= blockCount && byteCounts.length >= blockCount)) {
    throw new Error(`${offsets.length} block offsets for ${blockCount} blocks`);
  }
  for (let i = 0; i < blockCount; i++)
    if (!(offsets[i] + byteCounts[i] <= file.size))
      throw new RooftraceError('image.truncated', { fileName: file.name });
  return directory;
}

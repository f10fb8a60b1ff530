import { createPixels, type Pixels } from '../../../platform/pixels.ts';
import type { ImageInfo } from '../../image-info.ts';
import { copyPixels } from '../../rect.ts';
import { createGeoTags } from './geo-tags.ts';
import { createImageTags, encodeDirectory, encodeHeader, HEADER_BYTES, type Tag } from './tags.ts';
import { type Bands, type EncodedTile, encodeTile, TILE_SIZE } from './tile.ts';

/** Appends to a file. Calls may overlap, and must be written in call order. */
export type Append = (bytes: Uint8Array) => Promise<void>;

export interface TiledWriter {
  /** Accepts each full-resolution tile once, in any order. */
  add(tile: EncodedTile): Promise<void>;
  /** Returns the header to write over the start of the file, which is not a valid TIFF until then. */
  finish(): Promise<Uint8Array<ArrayBuffer>>;
}

const CLASSIC_LIMIT_BYTES = 4e9;

/** Streams a lossless, tiled GeoTIFF with overviews. Only incomplete overview tiles are held in memory. */
export async function createTiledWriter(
  { width, height, placement }: ImageInfo,
  bands: Bands,
  append: Append,
): Promise<TiledWriter> {
  const levels = [createLevelIndex(width, height)];
  for (let last = levels[0]; last.offsets.length > 1; levels.push(last))
    last = createLevelIndex(Math.ceil(last.width / 2), Math.ceil(last.height / 2));
  const isBig =
    levels.reduce(
      (sum, { offsets }) => sum + offsets.length * TILE_SIZE.width * TILE_SIZE.height * (bands === 4 ? 4 : 1),
      0,
    ) > CLASSIC_LIMIT_BYTES;
  let size = 0;
  const write = (bytes: Uint8Array) => {
    size += bytes.length;
    return append(bytes);
  };
  await write(new Uint8Array(HEADER_BYTES));

  const add = async ({ column, row, bytes, downsampled }: EncodedTile, depth = 0): Promise<void> => {
    const [level, coarser] = levels.slice(depth);
    level.offsets[row * level.columns + column] = size;
    level.lengths[row * level.columns + column] = bytes.length;
    await write(bytes);
    if (!coarser) return;
    const [x, y] = [column >> 1, row >> 1];
    const key = y * coarser.columns + x;
    const parent = coarser.unfinished.get(key) ?? {
      pixels: createPixels(TILE_SIZE.width, TILE_SIZE.height),
      missing: Math.min(2, level.columns - 2 * x) * Math.min(2, level.rows - 2 * y),
    };
    copyPixels(downsampled, parent.pixels, (column % 2) * downsampled.width, (row % 2) * downsampled.height);
    coarser.unfinished.set(key, parent);
    if (--parent.missing > 0) return;
    coarser.unfinished.delete(key);
    await add(await encodeTile(parent.pixels, x, y, bands), depth + 1);
  };

  const finish = async () => {
    await write(new Uint8Array(2 - (size % 2)));
    const header = encodeHeader(size, isBig);
    for (const level of levels) {
      const tags: Tag[] = [
        ...createImageTags(level.width, level.height, bands),
        [259, Uint16Array.of(8)], // Deflate
        [317, Uint16Array.of(2)], // horizontal differencing predictor
        [322, Uint16Array.of(TILE_SIZE.width)],
        [323, Uint16Array.of(TILE_SIZE.height)],
        [324, isBig ? BigUint64Array.from(level.offsets, BigInt) : Uint32Array.from(level.offsets)],
        [325, level.lengths],
        ...(level === levels[0]
          ? createGeoTags(placement.pixelToCrs, placement.crs)
          : [[254, Uint32Array.of(1)] as const]), // an overview
      ];
      await write(encodeDirectory(tags, size, { isBig, isLast: level === levels.at(-1) }));
    }
    return header;
  };
  return { add: (tile) => add(tile), finish };
}

function createLevelIndex(width: number, height: number) {
  const [columns, rows] = [Math.ceil(width / TILE_SIZE.width), Math.ceil(height / TILE_SIZE.height)];
  const unfinished = new Map<number, { pixels: Pixels; missing: number }>();
  return {
    width,
    height,
    columns,
    rows,
    unfinished,
    offsets: new Float64Array(columns * rows),
    lengths: new Uint32Array(columns * rows),
  };
}

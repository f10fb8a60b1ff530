import { encodeJpeg } from '#platform/codecs';
import { IDENTITY } from '../../../geo/affine.ts';
import { createPixelAllocator, getPixelWords } from '../../../platform/pixels.ts';
import { hasWideBlocks } from '../../../raster/level.ts';
import type { Orthophoto } from '../../../raster/orthophoto.ts';
import { createRowCache } from '../../../raster/row-cache.ts';
import { type Grid, readWindow } from '../../../raster/window.ts';
import { createShadowLifter, type LiftingOptions } from '../../../shadow/lifter.ts';
import { VOID } from '../../voc/palette.ts';
import type { DatasetFormat } from '../dataset.ts';
import type { EncodedTile } from '../encoder.ts';
import { createEncoder } from '../encoders.ts';
import { createTileMasks } from '../tile-labels.ts';
import { getVariantId, listD4Transforms, type TileContent, transformTile } from './d4-transforms.ts';
import { rasteriseWindow } from './labels.ts';
import { getWindowGrid } from './measure.ts';
import { JPEG_QUALITY, type TilingOptions } from './options.ts';
import { countVariants, type PlannedTile } from './plan.ts';

export interface TileCutterOptions {
  readonly format: DatasetFormat;
  readonly grid: Grid;
  readonly options: TilingOptions;
  readonly classNames: readonly string[];
  readonly lifting?: LiftingOptions;
}

export function createTileCutter(image: Orthophoto, { format, grid, options, classNames, lifting }: TileCutterOptions) {
  const encoder = createEncoder(format, { classNames, year: options.year });
  const lifter = lifting && createShadowLifter(image, lifting);
  const { size } = options;
  const transforms = listD4Transforms(size);

  // Tiles arrive row by row, and overlapping ones share strips.
  const [level] = image.raster.levels;
  const fullLevel = hasWideBlocks(level)
    ? createRowCache(level, size + Math.min(size, options.stride))
    : image.levels[0];

  // Page faults in fresh buffers would cost as much as the JPEG encoder.
  const createBuffers = () => ({ allocatePixels: createPixelAllocator(), masks: createTileMasks(size, size) });
  const freeBuffers: ReturnType<typeof createBuffers>[] = [];

  async function readPixels(tile: PlannedTile, allocatePixels: ReturnType<typeof createPixelAllocator>) {
    if (lifter) return (await lifter.read(getWindowGrid(grid, tile))).pixels;
    if (String(grid.toImage) !== String(IDENTITY)) return readWindow(image, getWindowGrid(grid, tile));
    const pixels = allocatePixels(size, size);
    await fullLevel.readInto(pixels, tile.x, tile.y);
    return pixels;
  }

  async function readTile(tile: PlannedTile, { allocatePixels, masks } = createBuffers()): Promise<TileContent> {
    const pixels = await readPixels(tile, allocatePixels);
    const words = getPixelWords(pixels);
    const labels = rasteriseWindow(tile, masks, words);
    // A format without void would teach unreviewed roofs as background, so their pixels are blanked.
    const { data } = labels.classes;
    if (!encoder.supportsVoid) for (let i = data.indexOf(VOID); i >= 0; i = data.indexOf(VOID, i + 1)) words[i] = 0;
    return { pixels, labels };
  }

  /** The tile, and then its augmented variants. */
  async function encodeTile(tile: PlannedTile): Promise<EncodedTile[]> {
    const buffers = freeBuffers.pop() ?? createBuffers();
    const content = await readTile(tile, buffers);
    const encodeVariant = async (index: number) => {
      const { pixels, labels } = index === 0 ? content : transformTile(content, transforms[index]);
      const jpeg = await encodeJpeg(pixels, JPEG_QUALITY);
      const id = getVariantId(tile.id, index);
      return encoder.encodeTile({ id, splits: [tile.split], image: jpeg, imageExtension: '.jpg', labels });
    };
    const variants = await Promise.all(
      Array.from({ length: countVariants(tile, options) }, (_, index) => encodeVariant(index)),
    );
    freeBuffers.push(buffers);
    return variants;
  }

  return { readTile, encodeTile };
}

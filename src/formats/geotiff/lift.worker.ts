import { transfer } from 'comlink';
import { exposeWorkerApi } from '#platform/workers';
import { createTranslation } from '../../geo/affine.ts';
import type { DeviceChoice } from '../../platform/gpu.ts';
import { createPixelAllocator, getPixelWords } from '../../platform/pixels.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { type Orthophoto, openOrthophoto } from '../../raster/orthophoto.ts';
import { copyPixels, forEachRow, intersectRects, listGridRects, type Rect } from '../../raster/rect.ts';
import { type EncodedTile, encodeTile, TILE_SIZE } from '../../raster/tiff/writing/tile.ts';
import { requestShadowKernels } from '../../shadow/kernels/checked-gpu.ts';
import { createShadowLifter, type LiftingOptions, type ShadowLifter } from '../../shadow/lifter.ts';
import { prefetchShadeCells } from '../../shadow/map/shade-map.ts';
import { prepareSequentialRead } from '../../shadow/sequential-reader.ts';
import type { Product } from './export.ts';

const [allocateChunk, allocateTile] = [createPixelAllocator(), createPixelAllocator()];
let image: Orthophoto;
let lifter: ShadowLifter;

const getChunkGrid = (chunk: Rect) => ({ ...chunk, toImage: createTranslation(chunk.x, chunk.y) });

const api = {
  async open(ref: ImageRef, firstChunk: Rect): Promise<void> {
    image = prepareSequentialRead(await openOrthophoto(ref));
    await prefetchShadeCells(image, getChunkGrid(firstChunk));
  },

  async configure(lifting: LiftingOptions, device: DeviceChoice): Promise<void> {
    lifter = createShadowLifter(image, lifting, await requestShadowKernels(device));
  },

  /** Returns the encoded tiles of one chunk, for each product. */
  async lift(chunk: Rect, products: readonly Product[]): Promise<EncodedTile[][]> {
    const original = allocateChunk(chunk.width, chunk.height);
    await image.raster.levels[0].readInto(original, chunk.x, chunk.y);
    const { pixels, mask } = await lifter.read(getChunkGrid(chunk), original);
    const encodeProductTile = (product: Product, tileRect: Rect) => {
      const tile = allocateTile(TILE_SIZE.width, TILE_SIZE.height);
      const words = getPixelWords(tile);
      if (product === 'picture') copyPixels(pixels, tile, chunk.x - tileRect.x, chunk.y - tileRect.y);
      else {
        forEachRow(intersectRects(tileRect, chunk), chunk, tileRect, (from, to, length) => {
          for (let i = 0; i < length; i++) words[to + i] = 0xff000000 | mask[from + i];
        });
      }
      return encodeTile(tile, tileRect.x / TILE_SIZE.width, tileRect.y / TILE_SIZE.height, product === 'mask' ? 1 : 4);
    };
    const results: EncodedTile[][] = products.map(() => []);
    for (const tileRect of listGridRects(chunk, TILE_SIZE))
      for (const [i, product] of products.entries()) results[i].push(await encodeProductTile(product, tileRect));
    return transfer(
      results,
      results.flat().flatMap(({ downsampled, bytes }) => [downsampled.data.buffer, bytes.buffer as ArrayBuffer]),
    );
  },
};

export type LiftWorker = typeof api;

exposeWorkerApi(api);

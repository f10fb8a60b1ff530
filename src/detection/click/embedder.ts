import type { Point } from '../../geometry/polygon.ts';
import { compileFunction } from '../../network/runtime/compile.ts';
import type { Runtime } from '../../network/runtime/runtime.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import { cropGrid, type Grid, readWindow } from '../../raster/window.ts';
import { CELL_PIXELS } from './cells.ts';
import { loadEmbeddingFunction, TILE_MARGIN_CELLS } from './click-model.ts';
import { TILE_CELLS } from './embedding-cache.ts';

export interface EmbedderOptions {
  readonly ref: ImageRef;
  /** The image at the model's resolution. */
  readonly grid: Grid;
  readonly runtimes: readonly Runtime[];
}

export interface Embedder extends AsyncDisposable {
  /** The embedding of the tile at a column and row, which may lie outside the image. */
  embedTile(tile: Point): Promise<Float32Array>;
}

const INPUT_PIXELS = (TILE_CELLS + 2 * TILE_MARGIN_CELLS) * CELL_PIXELS;

/** Embeds tiles on this thread. */
export async function openEmbedder({ ref, grid, runtimes }: EmbedderOptions): Promise<Embedder> {
  const [image, embeddingFunction] = await Promise.all([openOrthophoto(ref), loadEmbeddingFunction()]);
  const session = compileFunction(embeddingFunction, runtimes);
  const embed = async (values: Uint8Array) =>
    (await session.run([{ shape: [1, INPUT_PIXELS, INPUT_PIXELS, 4], values }]))[0].values as Float32Array;
  let emptyEmbedding: Promise<Float32Array> | undefined;
  return {
    async embedTile(tile) {
      const [x, y] = tile.map((index) => (index * TILE_CELLS - TILE_MARGIN_CELLS) * CELL_PIXELS);
      const { data } = await readWindow(image, cropGrid(grid, { x, y, width: INPUT_PIXELS, height: INPUT_PIXELS }));
      const values = new Uint8Array(data);
      if (values.some(Boolean)) return embed(values);
      emptyEmbedding ??= embed(values);
      return emptyEmbedding;
    },
    [Symbol.asyncDispose]: async () => session[Symbol.asyncDispose](),
  };
}

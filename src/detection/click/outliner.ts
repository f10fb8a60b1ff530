import { LRUCache } from 'lru-cache';
import { composeAffines, invertAffine, transformPoint, transformRings } from '../../geo/affine.ts';
import { getPixelToGround } from '../../geo/georeference.ts';
import { createRectangle, getBounds, type Point, type Polygon } from '../../geometry/polygon.ts';
import { compileFunction } from '../../network/runtime/compile.ts';
import { listRuntimes } from '../../network/runtime/list-runtimes.ts';
import { isGpuRuntime } from '../../network/runtime/runtime.ts';
import type { DeviceChoice } from '../../platform/gpu.ts';
import { createGroundGrid, type ImageInfo } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import type { Rect } from '../../raster/rect.ts';
import { CELL_CHANNELS, CELL_PIXELS, getRoofProbability } from './cells.ts';
import { loadDecodingFunction } from './click-model.ts';
import type { Embedder, EmbedderOptions } from './embedder.ts';
import { createEmbeddingCache } from './embedding-cache.ts';
import { findPromptedPolygon, touchesWindowBorder } from './mask-outline.ts';
import {
  getPreviousPrompt,
  getPromptBounds,
  PROMPT_CHANNELS,
  type Prompt,
  renderPrompt,
  transformPrompt,
} from './prompt.ts';

export interface PromptedOutline {
  /** In ground metres. */
  readonly polygon: Polygon;
  /** The detector's probability of a roof at the first click, or at the centre of the box. */
  readonly confidence: number;
}

export interface OutlinerOptions {
  readonly ref: ImageRef;
  readonly image: ImageInfo;
  readonly device: DeviceChoice;
}

/** The decoder's window sizes in cells. The next is tried when a prompt or its roof does not fit. */
const WINDOW_SIZES = [48, 96, 192];
const MIN_PROMPT_MARGIN_CELLS = 4;

const getWindow = (centre: Point, size: number): Rect => {
  const [x, y] = centre.map((pixels) => Math.round(pixels / CELL_PIXELS) - size / 2);
  return { x, y, width: size, height: size };
};

/** Outlines one roof of an image from a prompt. Prompts, outlines and prefetched points are in ground metres. */
export async function createOutliner(
  { ref, image, device }: OutlinerOptions,
  startEmbedder: (options: EmbedderOptions) => Promise<Embedder>,
) {
  const [decoder, runtimes] = await Promise.all([loadDecodingFunction(), listRuntimes(device)]);
  const grid = createGroundGrid(image, decoder.metresPerPixel);
  const gridToGround = composeAffines(grid.toImage, getPixelToGround(image.placement));
  const groundToGrid = invertAffine(gridToGround);
  const toGrid = (point: Point) => transformPoint(groundToGrid, point);
  const extent = transformRings(invertAffine(grid.toImage), [createRectangle(0, 0, image.width, image.height)]);

  const embedder = await startEmbedder({ ref, grid, runtimes });
  const embeddings = createEmbeddingCache(embedder.embedTile);
  // The decoder stays on this thread's CPU, so that a preview never queues behind an embedding.
  const cpuRuntimes = runtimes.filter((runtime) => runtime.kind === 'onnx' && !isGpuRuntime(runtime));
  const session = compileFunction(decoder, cpuRuntimes);
  const masks = new LRUCache<string, Uint8Array>({ max: 32 });

  /** Each corrective click also sees the mask that the clicks before it gave. */
  async function decodeMask(prompt: Prompt, window: Rect, cells: Float32Array): Promise<Uint8Array> {
    const key = JSON.stringify([prompt, window]);
    const cached = masks.get(key);
    if (cached) return cached;
    const previous = getPreviousPrompt(prompt);
    const maps = renderPrompt(prompt, window, cells, previous && (await decodeMask(previous, window, cells)));
    const [{ values }] = await session.run([
      { shape: [1, window.height, window.width, CELL_CHANNELS], values: cells },
      { shape: [1, window.height, window.width, PROMPT_CHANNELS], values: maps },
    ]);
    masks.set(key, values as Uint8Array);
    return values as Uint8Array;
  }

  return {
    /** Undefined if the decoder finds no roof of a building's size. */
    async outline(groundPrompt: Prompt): Promise<PromptedOutline | undefined> {
      const prompt = transformPrompt(groundPrompt, toGrid);
      const anchor = getBounds(prompt.box ?? [prompt.clicks[0].position]);
      const [x, y] = [(anchor.minX + anchor.maxX) / 2, (anchor.minY + anchor.maxY) / 2];
      const { minX, minY, maxX, maxY } = getPromptBounds(prompt);
      const radius = Math.max(x - minX, maxX - x, y - minY, maxY - y) / CELL_PIXELS + MIN_PROMPT_MARGIN_CELLS;
      for (const size of WINDOW_SIZES.filter((size) => size >= 2 * radius)) {
        const window = getWindow([x, y], size);
        const cells = await embeddings.read(window);
        const mask = await decodeMask(prompt, window, cells);
        const polygon = findPromptedPolygon(mask, window, prompt, { extent, metresPerPixel: decoder.metresPerPixel });
        if (!polygon) return undefined;
        if (size !== WINDOW_SIZES.at(-1) && touchesWindowBorder(polygon, window)) continue;
        const centreCell = (size / 2) * (size + 1);
        return {
          polygon: transformRings(gridToGround, polygon),
          confidence: getRoofProbability(cells, centreCell),
        };
      }
      return undefined;
    },

    /** Computes what clicks near `points` need, in that order. It replaces an unfinished earlier request. */
    prefetch: (points: readonly Point[]) =>
      embeddings.prefetch(points.map((point) => getWindow(toGrid(point), WINDOW_SIZES[0]))),

    async [Symbol.asyncDispose]() {
      await Promise.all([embedder[Symbol.asyncDispose](), session[Symbol.asyncDispose]()]);
    },
  };
}

export type Outliner = Awaited<ReturnType<typeof createOutliner>>;

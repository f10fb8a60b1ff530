import { getBounds, type Point, type Ring } from '../../geometry/polygon.ts';
import { forEachSpan } from '../../geometry/rasterise.ts';
import type { Rect } from '../../raster/rect.ts';
import { CELL_PIXELS, findRoofCore } from './cells.ts';

export interface Click {
  readonly position: Point;
  /** Whether the position is on the roof. */
  readonly isPositive: boolean;
}

/** What the user has said about one roof: a box around it or a positive click, and then corrective clicks in order. */
export interface Prompt {
  readonly box?: Ring;
  readonly clicks: readonly Click[];
}

/** Two Gaussians for positive clicks and two for negative ones, the box, the previous mask, and the clicked cores. */
export const PROMPT_CHANNELS = 7;
const BOX_CHANNEL = 4;
const MASK_CHANNEL = 5;
const CORE_CHANNEL = 6;
const SIGMA_CELLS = [1, 5];

export const transformPrompt = ({ box, clicks }: Prompt, transform: (point: Point) => Point): Prompt => ({
  box: box?.map(transform),
  clicks: clicks.map((click) => ({ ...click, position: transform(click.position) })),
});

export const getPromptBounds = ({ box = [], clicks }: Prompt) =>
  getBounds([...box, ...clicks.map(({ position }) => position)]);

/** The prompt before its last corrective click, or undefined if it has none. */
export const getPreviousPrompt = ({ box, clicks }: Prompt): Prompt | undefined =>
  clicks.length > (box ? 0 : 1) ? { box, clicks: clicks.slice(0, -1) } : undefined;

/**
 * The decoder's prompt maps for `window`, which is in cells. `prompt` is in pixels of the same grid. `previousMask`
 * has a probability from 0 to 255 for each pixel of the window.
 */
export function renderPrompt(
  prompt: Prompt,
  window: Rect,
  cells: Float32Array,
  previousMask?: Uint8Array,
): Float32Array {
  const { width, height } = window;
  const maps = new Float32Array(width * height * PROMPT_CHANNELS);
  const { box, clicks } = transformPrompt(prompt, ([x, y]) => [x - window.x * CELL_PIXELS, y - window.y * CELL_PIXELS]);
  for (const { position, isPositive } of clicks) {
    const [x, y] = position.map((pixels) => pixels / CELL_PIXELS - 0.5);
    if (isPositive) {
      for (const cell of findRoofCore(cells, window, Math.round(y) * width + Math.round(x)))
        maps[cell * PROMPT_CHANNELS + CORE_CHANNEL] = 1;
    }
    for (let cell = 0; cell < width * height; cell++) {
      const squaredDistance = ((cell % width) - x) ** 2 + (Math.floor(cell / width) - y) ** 2;
      for (const [scale, sigma] of SIGMA_CELLS.entries()) {
        const index = cell * PROMPT_CHANNELS + (isPositive ? 0 : SIGMA_CELLS.length) + scale;
        maps[index] = Math.max(maps[index], Math.exp(-squaredDistance / (2 * sigma ** 2)));
      }
    }
  }

  const size = { width: width * CELL_PIXELS, height: height * CELL_PIXELS };
  const addPixel = (channel: number, x: number, y: number) => {
    const cell = Math.floor(y / CELL_PIXELS) * width + Math.floor(x / CELL_PIXELS);
    maps[cell * PROMPT_CHANNELS + channel] += 1 / CELL_PIXELS ** 2;
  };
  if (box) {
    forEachSpan([box], size, (y, start, end) => {
      for (let x = start; x < end; x++) addPixel(BOX_CHANNEL, x, y);
    });
  }
  previousMask?.forEach((level, pixel) => {
    if (level > 127) addPixel(MASK_CHANNEL, pixel % size.width, Math.floor(pixel / size.width));
  });
  return maps;
}

import { getPixelWords, type Pixels } from '../platform/pixels.ts';
import type { Size } from '../raster/rect.ts';
import { computeLuminance } from './rule.ts';

/**
 * Log luminance, and log red and log blue relative to green. A shadow subtracts the same amount from every surface in
 * this space, so the type also represents that amount: the shadow's depth.
 */
export type LogColour = readonly [luminance: number, red: number, blue: number];

/** An image as planes of `LogColour` components. */
export interface LogColourImage extends Size {
  readonly luminance: Float32Array;
  readonly red: Float32Array;
  readonly blue: Float32Array;
  /** 1 where there is data. */
  readonly valid: Float32Array;
}

/** Shadows are detected on cells of this size, independently of the image's resolution and the map's zoom. */
export const CELL_METRES = 0.4;
/** Offset added before taking logarithms, so that noise near black does not count as contrast. */
export const BLACK_OFFSET = 4;
export const WHITE_LUMINANCE = Math.log(255 + BLACK_OFFSET);

const STEPS_PER_LEVEL = 8;
const LOGS = Float32Array.from({ length: 256 * STEPS_PER_LEVEL }, (_, step) =>
  Math.log(step / STEPS_PER_LEVEL + BLACK_OFFSET),
);

/** Logarithm of a level from 0 to 255, by table lookup. */
export const toLogLevel = (level: number) => LOGS[(level * STEPS_PER_LEVEL + 0.5) | 0];

export function toLogColourImage(pixels: Pixels): LogColourImage {
  const words = getPixelWords(pixels);
  const [luminance, red, blue, valid] = [0, 1, 2, 3].map(() => new Float32Array(words.length));
  for (let i = 0; i < words.length; i++) {
    const r = words[i] & 0xff;
    const g = (words[i] >> 8) & 0xff;
    const b = (words[i] >> 16) & 0xff;
    luminance[i] = toLogLevel(computeLuminance(r, g, b));
    red[i] = toLogLevel(r) - toLogLevel(g);
    blue[i] = toLogLevel(b) - toLogLevel(g);
    valid[i] = words[i] >>> 31;
  }
  return { width: pixels.width, height: pixels.height, luminance: luminance, red, blue, valid };
}

/** Excess of log green over both other channels. */
export const getGreenness = (red: number, blue: number) => Math.max(0, -Math.max(red, blue));

/** Whether a surface of this log luminance could be in shadow: relit, it would not exceed white by much. */
export const couldBeShaded = (luminance: number, depth: LogColour) =>
  luminance + 0.85 * depth[0] < WHITE_LUMINANCE + 0.04;

/** Squared chroma distance between the step from cell `from` to cell `to` and `fraction` of a shadow edge. */
export function getShadowChromaError(
  { red, blue }: LogColourImage,
  from: number,
  to: number,
  fraction: number,
  depth: LogColour,
): number {
  const redError = red[to] - red[from] - fraction * depth[1];
  const blueError = blue[to] - blue[from] - fraction * depth[2];
  return redError * redError + blueError * blueError;
}

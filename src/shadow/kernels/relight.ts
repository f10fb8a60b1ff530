import type { Affine } from '../../geo/affine.ts';
import { getPixelWords, type Pixels } from '../../platform/pixels.ts';
import type { Size } from '../../raster/rect.ts';
import { BLACK_OFFSET, toLogLevel } from '../log-colour.ts';
import { type Colour, computeLuminance } from '../rule.ts';

/** For each cell, `FIELD_VALUES` numbers: slope, offset, depth and ceiling. */
export interface RelightField extends Size {
  readonly values: Float32Array<ArrayBuffer>;
}

export const FIELD_VALUES = 4;

/**
 * With the field interpolated at a pixel of log luminance Y, the pixel's shade is q = slope · Y + offset, which follows
 * a shadow's edge at sub-cell precision. Each channel is multiplied by exp(q · depth · tint). A pixel above the ceiling
 * is a sunlit spot, and ends no brighter than a pixel at the ceiling.
 */
export interface RelightRequest {
  readonly pixels: Pixels;
  /** Extends at least one cell beyond `pixels` on each side. */
  readonly field: RelightField;
  /** Maps a pixel index to a cell index. */
  readonly toField: Affine;
  /** Attenuation of each channel, as a multiple of the attenuation of luminance. */
  readonly tint: Colour;
  /** From 0 for the original to 1. */
  readonly strength: number;
}

/** Shade within this distance of 0 or 1 is clamped, so that sunlit pixels are exactly unchanged. */
export const SHADE_MARGIN = 0.08;
/** Alpha value that marks a relit pixel as shadow. */
export const SHADOW_ALPHA = 254;

const GAIN_STEPS = 512;
/** Above the log ratio of white to black, which bounds any depth. */
const MAX_DEPTH = 5;

/** CPU equivalent of relight.wgsl. Modifies `pixels` in place. */
export function relightOnCpu(request: RelightRequest): Pixels {
  const { pixels, toField, tint, strength } = request;
  const words = getPixelWords(pixels);
  const gains = createGainTable(tint, strength);
  for (let row = 0; row < pixels.height; row++) {
    const [x, y] = [toField[0] + toField[2] * row, toField[3] + toField[5] * row];
    const rowWords = words.subarray(row * pixels.width, (row + 1) * pixels.width);
    relightRow(rowWords, request.field, gains, x, y, toField[1], toField[4]);
  }
  return pixels;
}

/** For each step of shade × depth, the relative gain of red, green and blue, in 20.12 fixed point. */
function createGainTable(tint: Colour, strength: number): Int32Array {
  const gains = new Int32Array(3 * GAIN_STEPS * MAX_DEPTH);
  for (let channel = 0; channel < 3; channel++) {
    const factor = Math.exp(Math.max(0, tint[channel]) / GAIN_STEPS);
    for (let i = channel, gain = 1; i < gains.length; i += 3, gain *= factor)
      gains[i] = Math.min(255, (gain - 1) * strength) * 4096 + 0.5;
  }
  return gains;
}

const applyGain = (level: number, gain: number) =>
  Math.min(255, level + ((Math.imul(level + BLACK_OFFSET, gain) + 2048) >> 12));

const interpolateDown = (values: Float32Array, index: number, rowStride: number, weight: number) =>
  values[index] + (values[index + rowStride] - values[index]) * weight;

/** Processes runs of pixels that lie between the same four cells, so that the field is loaded once for each run. */
function relightRow(
  words: Int32Array,
  { values, width: columnCount }: RelightField,
  gains: Int32Array,
  startX: number,
  startY: number,
  stepX: number,
  stepY: number,
): void {
  const rowStride = columnCount * FIELD_VALUES;
  const runPixelsPerCell = stepY === 0 && stepX > 0 ? 1 / stepX : 0;
  for (let start = 0, end = 0; start < words.length; start = end) {
    const x = startX + stepX * start;
    const y = startY + stepY * start;
    const cell = (y | 0) * rowStride + (x | 0) * FIELD_VALUES;
    end = Math.min(words.length, start + 1 + (((1 - x + (x | 0)) * runPixelsPerCell) | 0));
    const weightY = y - (y | 0);
    const offset = interpolateDown(values, cell + 1, rowStride, weightY);
    const offsetChange = interpolateDown(values, cell + 5, rowStride, weightY) - offset;
    // The slope is never positive, so the shade cannot exceed the offset.
    if (offset <= SHADE_MARGIN && offset + offsetChange <= SHADE_MARGIN) continue;
    const slope = interpolateDown(values, cell, rowStride, weightY);
    const slopeChange = interpolateDown(values, cell + 4, rowStride, weightY) - slope;
    const leftDepth = interpolateDown(values, cell + 2, rowStride, weightY);
    const depthChange = interpolateDown(values, cell + 6, rowStride, weightY) - leftDepth;
    const ceiling = interpolateDown(values, cell + 3, rowStride, weightY);
    const ceilingChange = interpolateDown(values, cell + 7, rowStride, weightY) - ceiling;
    for (let i = start, weightX = x - (x | 0); i < end; i++, weightX += stepX) {
      const word = words[i];
      const r = word & 0xff;
      const g = (word >> 8) & 0xff;
      const b = (word >> 16) & 0xff;
      const luminance = toLogLevel(computeLuminance(r, g, b));
      const fitted = (slope + slopeChange * weightX) * luminance + offset + offsetChange * weightX;
      if (fitted <= SHADE_MARGIN || word === 0) continue;
      const depth = leftDepth + depthChange * weightX;
      const shade = (fitted - SHADE_MARGIN) * (1 / (1 - 2 * SHADE_MARGIN));
      const maxLoss = depth + ceiling + ceilingChange * weightX - luminance;
      // In steps of the gain table. Integer minima compile without branches.
      const fullStep = (depth * GAIN_STEPS + 0.5) | 0;
      const shadeStep = (shade * depth * GAIN_STEPS + 0.5) | 0;
      const step = Math.max(0, Math.min(fullStep, shadeStep, (maxLoss * GAIN_STEPS + 0.5) | 0));
      words[i] =
        ((2 * step > fullStep ? SHADOW_ALPHA : 0xff) << 24) |
        (applyGain(b, gains[3 * step + 2]) << 16) |
        (applyGain(g, gains[3 * step + 1]) << 8) |
        applyGain(r, gains[3 * step]);
    }
  }
}

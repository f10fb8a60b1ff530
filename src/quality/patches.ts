import type { Pixels } from '../platform/pixels.ts';
import { createRect, listGridRects } from '../raster/rect.ts';
import { computeLuminance } from '../shadow/rule.ts';

/** Metrics of one 8 m square patch. Luminance ranges from 0 to 255. */
export interface PatchMetrics {
  /**
   * For four directions 45° apart, the ratio of the RMS luminance difference over four pixels to that over one: 1 for
   * noise, 2 for sharp edges, and up to 4 for blur.
   */
  readonly blurRatios: readonly number[];
  /** RMS luminance difference over four pixels, in the direction where it is largest. */
  readonly gradientRms: number;
  /** Standard deviation of the noise, which includes the finest texture. */
  readonly noiseSigma: number;
}

const PATCH_SIZE = 32;
const LONG_STEP = 4;

/** Patches that contain nodata are excluded. */
export function measurePatches(pixels: Pixels): PatchMetrics[] {
  const { width, height, data } = pixels;
  const luminance = Float32Array.from({ length: width * height }, (_, i) =>
    data[i * 4 + 3] ? computeLuminance(data[i * 4], data[i * 4 + 1], data[i * 4 + 2]) : NaN,
  );
  const patchRects = listGridRects(createRect(0, 0, pixels), { width: PATCH_SIZE, height: PATCH_SIZE });
  return patchRects
    .filter(({ x, y }) => x + PATCH_SIZE <= width && y + PATCH_SIZE <= height)
    .map(({ x, y }) => {
      const innerSize = PATCH_SIZE - 2 * LONG_STEP;
      const indices = Array.from(
        { length: innerSize ** 2 },
        (_, i) => (y + LONG_STEP + Math.floor(i / innerSize)) * width + x + LONG_STEP + (i % innerSize),
      );
      const computeRms = (getValue: (i: number) => number) =>
        Math.sqrt(indices.reduce((sum, i) => sum + getValue(i) ** 2, 0) / indices.length);
      const computeDifferenceRms = (step: number) => computeRms((i) => luminance[i + step] - luminance[i]);
      const directions = [1, width + 1, width, width - 1];
      const getSecondDifference = (i: number) => luminance[i - 1] - 2 * luminance[i] + luminance[i + 1];
      return {
        blurRatios: directions.map(
          (step) => computeDifferenceRms(LONG_STEP * step) / (computeDifferenceRms(step) + 1e-3),
        ),
        gradientRms: Math.max(...directions.map((step) => computeDifferenceRms(LONG_STEP * step))),
        // Immerkær's estimator: a kernel that cancels gradients and straight edges, with a noise gain of six.
        noiseSigma:
          computeRms(
            (i) => getSecondDifference(i - width) - 2 * getSecondDifference(i) + getSecondDifference(i + width),
          ) / 6,
      };
    })
    .filter(({ gradientRms, noiseSigma }) => !Number.isNaN(gradientRms + noiseSigma));
}

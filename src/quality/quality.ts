import { computeQuantile } from '../geometry/numbers.ts';
import { getPixelWords } from '../platform/pixels.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { Pyramid } from '../raster/pyramid.ts';
import { sampleWindows } from '../raster/sample-windows.ts';
import type { Calibration } from '../shadow/calibration/calibration.ts';
import { computeLuminance } from '../shadow/rule.ts';
import { measurePatches } from './patches.ts';

/** FF-SwinT's image quality check, measured on a sample at the detection resolution. */
export interface QualityMetrics {
  /** Fractions of the textured patches that are blurred in every direction, and in one direction only. */
  readonly blurred: number;
  readonly smeared: number;
  /** Standard deviation of the noise in 8-bit levels, in the smoothest patches. */
  readonly noise: number;
  /** Luminance range from the 2nd to the 98th percentile. */
  readonly contrast: number;
  /** Fraction of the ground in shadow. */
  readonly shadow: number;
}

const SAMPLE = { metres: 0.25, side: 192 };
/** Flatter patches, such as water, carry no information about sharpness. */
const MIN_GRADIENT_RMS = 4;
const BLUR_RATIO_THRESHOLD = 2.8;
const MOTION_BLUR_ANISOTROPY = 1.25;

/** Returns undefined if the sample contains no complete patch with data. */
export async function measureQuality(
  image: ImageInfo & Pyramid,
  calibration?: Calibration,
): Promise<QualityMetrics | undefined> {
  const windows = await sampleWindows(image, SAMPLE.metres, SAMPLE.side);
  const patches = windows.flatMap(measurePatches);
  if (patches.length === 0) return undefined;
  const textured = patches
    .filter(({ gradientRms }) => gradientRms > MIN_GRADIENT_RMS)
    .map(({ blurRatios }) => blurRatios);
  const getFraction = (matches: (blurRatios: readonly number[]) => boolean) =>
    textured.filter(matches).length / (textured.length || 1);
  const isBlurred = (blurRatios: readonly number[]) => Math.min(blurRatios[0], blurRatios[2]) > BLUR_RATIO_THRESHOLD;
  // Motion blur has a high ratio along its direction, and a low one across it.
  const isMotionBlurred = (blurRatios: readonly number[]) =>
    !isBlurred(blurRatios) &&
    blurRatios.some(
      (ratio, i) => ratio > BLUR_RATIO_THRESHOLD && ratio > MOTION_BLUR_ANISOTROPY * blurRatios[(i + 2) % 4],
    );
  const luminances = windows.flatMap((pixels) =>
    [...getPixelWords(pixels).filter((word, i) => word !== 0 && i % 7 === 0)].map((word) =>
      computeLuminance(word & 0xff, (word >> 8) & 0xff, (word >> 16) & 0xff),
    ),
  );
  return {
    blurred: getFraction(isBlurred),
    smeared: getFraction(isMotionBlurred),
    noise: computeQuantile(
      patches.map(({ noiseSigma }) => noiseSigma),
      0.1,
    ),
    contrast: computeQuantile(luminances, 0.98) - computeQuantile(luminances, 0.02),
    shadow: calibration?.shadowFraction ?? 0,
  };
}

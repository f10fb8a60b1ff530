import { computeQuantile } from '../../geometry/numbers.ts';
import type { Pixels } from '../../platform/pixels.ts';
import type { LogColourImage } from '../log-colour.ts';

/** One window of the calibration sample, in cells. */
export interface CalibrationSample extends LogColourImage {
  readonly pixels: Pixels;
  /** The paper's weighted sum of features. */
  readonly scores: Float32Array;
}

/** Shadow depth as a `LogColour`, followed by the rule score halfway between shadow and sun. */
export type ShadowEstimate = readonly [luminance: number, red: number, blue: number, threshold: number];

export function getMedianEstimate(rows: readonly (readonly number[])[]): ShadowEstimate {
  const [luminance, red, blue, score] = [0, 1, 2, 3].map((i) =>
    computeQuantile(
      rows.map((row) => row[i]),
      0.5,
    ),
  );
  return [luminance, red, blue, score];
}

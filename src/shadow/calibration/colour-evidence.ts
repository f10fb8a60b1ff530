import { clamp } from '../../geometry/numbers.ts';
import { EVIDENCE_BINS } from '../kernels/detect.ts';
import { couldBeShaded, getGreenness, type LogColour, toLogLevel } from '../log-colour.ts';
import { computeLuminance } from '../rule.ts';
import type { CalibrationSample } from './sample.ts';

const HISTOGRAM_BINS = 56;
const LUMINANCE_START = 1.3;
const RED_START = -1.1;
const BLUE_START = -1.6;
const LUMINANCE_STEP = 0.08;
const RED_STEP = 0.04;
const BLUE_STEP = 0.05;
/** Probability assigned to a colour that is absent from the sample. */
const UNSEEN_PROBABILITY = 2e-5;
const MAX_EVIDENCE = 2.5;
/** Priors against shadow: most ground is sunlit, and dark green is usually a tree. */
const SUN_PRIOR = 0.4;
const TREE_PRIOR = 2;

const getBin = (value: number, start: number, step: number) => clamp((value - start) / step, 0, HISTOGRAM_BINS - 1) | 0;

const getHistogramIndex = (luminance: number, red: number, blue: number) =>
  (getBin(luminance, LUMINANCE_START, LUMINANCE_STEP) * HISTOGRAM_BINS + getBin(red, RED_START, RED_STEP)) *
    HISTOGRAM_BINS +
  getBin(blue, BLUE_START, BLUE_STEP);

/**
 * Computes the log-likelihood ratio of shadow to sun for each colour: the density of the relit colour among the image's
 * sunlit colours, over the density of the colour itself. `shades` marks the cells in shadow.
 */
export function computeEvidenceTable(
  samples: readonly CalibrationSample[],
  shades: readonly Float32Array[],
  depth: LogColour,
): Float32Array {
  const sunlit = computeSunlitHistogram(samples, shades);
  const levels = Float32Array.from({ length: EVIDENCE_BINS }, (_, i) => Math.min(255, (i + 0.5) ** 2 / 16));
  const table = new Float32Array(EVIDENCE_BINS ** 3);
  let index = 0;
  for (const r of levels) {
    for (const g of levels) {
      for (const b of levels) {
        const luminance = toLogLevel(computeLuminance(r, g, b));
        const red = toLogLevel(r) - toLogLevel(g);
        const blue = toLogLevel(b) - toLogLevel(g);
        const getLiftedDensity = (fraction: number) =>
          sunlit[
            getHistogramIndex(luminance + fraction * depth[0], red + fraction * depth[1], blue + fraction * depth[2])
          ];
        const inShadow =
          (getLiftedDensity(0.85) + 2 * getLiftedDensity(1) + getLiftedDensity(1.15)) / 4 +
          UNSEEN_PROBABILITY * (couldBeShaded(luminance, depth) ? 1 : 0.01);
        const ratio = Math.log(inShadow / (getLiftedDensity(0) + UNSEEN_PROBABILITY));
        table[index++] =
          clamp(ratio - SUN_PRIOR, -MAX_EVIDENCE, MAX_EVIDENCE) - TREE_PRIOR * Math.min(0.3, getGreenness(red, blue));
      }
    }
  }
  return table;
}

/** A smoothed histogram, normalised to sum to 1. */
function computeSunlitHistogram(samples: readonly CalibrationSample[], shades: readonly Float32Array[]): Float32Array {
  let counts = new Float32Array(HISTOGRAM_BINS ** 3);
  let total = 1e-6;
  samples.forEach(({ luminance, red, blue, valid }, s) => {
    for (let i = 0; i < luminance.length; i++) {
      const weight = valid[i] * (1 - shades[s][i]);
      counts[getHistogramIndex(luminance[i], red[i], blue[i])] += weight;
      total += weight;
    }
  });
  let next = new Float32Array(counts.length);
  for (const step of [
    1,
    1,
    HISTOGRAM_BINS,
    HISTOGRAM_BINS,
    HISTOGRAM_BINS * HISTOGRAM_BINS,
    HISTOGRAM_BINS * HISTOGRAM_BINS,
  ]) {
    for (let i = step; i < counts.length - step; i++)
      next[i] = (counts[i - step] + 2 * counts[i] + counts[i + step]) / 4;
    [counts, next] = [next, counts];
  }
  return counts.map((count) => count / total);
}

import type { Pixels } from '../../platform/pixels.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Pyramid } from '../../raster/pyramid.ts';
import { createRect, forEachRow } from '../../raster/rect.ts';
import { sampleWindows } from '../../raster/sample-windows.ts';
import { detectOnCpu } from '../kernels/detect.ts';
import { CELL_METRES, type LogColour, toLogColourImage } from '../log-colour.ts';
import { estimateShade } from '../map/regions.ts';
import { CLUSTER_COUNT, type Colour, computeRuleMargin, DEFAULT_RULE_WEIGHTS, type ShadowRule } from '../rule.ts';
import { measureCastShadows } from './cast-edges.ts';
import { computeEvidenceTable } from './colour-evidence.ts';
import { measureHillShade } from './hill-shade.ts';
import { clusterColours } from './k-means.ts';
import type { CalibrationSample } from './sample.ts';

/** Shadow model of one image. It is estimated once, so that all tiles and zoom levels agree. */
export interface Calibration {
  readonly centres: Float32Array;
  readonly rule: ShadowRule;
  readonly depth: LogColour;
  readonly hasHillShade: boolean;
  /** Log-likelihood ratio of shadow to sun for each colour bin. */
  readonly evidence: Float32Array;
  /** Fraction of the ground in shadow. */
  readonly shadowFraction: number;
}

const SAMPLE_CELLS = 128;
const CLUSTERED_COLOURS = 12_000;

/** Returns undefined for an image without shadow. */
export async function calibrateShadows(image: ImageInfo & Pyramid): Promise<Calibration | undefined> {
  const windows = await sampleWindows(image, CELL_METRES, SAMPLE_CELLS);
  const colours = sampleColours(windows);
  if (colours.length === 0) return undefined;
  const centres = clusterColours(colours, CLUSTER_COUNT);
  const samples = windows.map((pixels) => createSample(pixels, centres));
  const hill = measureHillShade(samples);
  const estimate = hill?.estimate ?? measureCastShadows(samples);
  if (!estimate) return undefined;

  const [luminance, red, blue, threshold] = estimate;
  const measured = {
    centres,
    rule: { ...DEFAULT_RULE_WEIGHTS, threshold },
    depth: [luminance, red, blue] as const,
    hasHillShade: Boolean(hill),
  };
  // The paper's rule gives an initial estimate of the sunlit colours, which the regions found with it then refine.
  const marks = samples.map(({ scores }) => scores.map((score) => Number(score > threshold)));
  const addHillShade = (shades: Float32Array[]) => {
    for (const { sample, rect } of hill?.shaded ?? []) {
      const shade = shades[samples.indexOf(sample)];
      forEachRow(rect, createRect(0, 0, sample), rect, (start, _, length) => shade.fill(1, start, start + length));
    }
    return shades;
  };
  const first = { ...measured, evidence: computeEvidenceTable(samples, addHillShade(marks), measured.depth) };
  const shades = samples.map((sample) =>
    estimateShade(sample, detectOnCpu(sample.pixels, first, first.rule), first, CELL_METRES),
  );
  const sum = (arrays: Float32Array[]) => arrays.reduce((total, values) => values.reduce((a, b) => a + b, total), 0);
  const shadowShare = sum(shades) / sum(samples.map(({ valid }) => valid));
  return {
    ...measured,
    shadowFraction: shadowShare,
    evidence: computeEvidenceTable(samples, addHillShade(shades), measured.depth),
  };
}

function sampleColours(windows: readonly Pixels[]): Colour[] {
  // An odd step avoids sampling the same columns in every row.
  const step = 4 * (Math.ceil((windows.length * windows[0].width * windows[0].height) / CLUSTERED_COLOURS) | 1);
  const colours: Colour[] = [];
  for (const { data } of windows) {
    for (let i = 0; i < data.length; i += step)
      if (data[i + 3]) colours.push([data[i] / 255, data[i + 1] / 255, data[i + 2] / 255]);
  }
  return colours;
}

function createSample(pixels: Pixels, centres: Float32Array): CalibrationSample {
  const { data } = pixels;
  const rule = { ...DEFAULT_RULE_WEIGHTS, threshold: 0 };
  const scores = new Float32Array(data.length / 4);
  for (let i = 0; i < data.length; i += 4)
    scores[i / 4] = computeRuleMargin(rule, centres, data[i] / 255, data[i + 1] / 255, data[i + 2] / 255);
  return { ...toLogColourImage(pixels), pixels, scores };
}

import { computeSum } from '../../geometry/numbers.ts';

/** Counts of labelled roof and background pixels by predicted probability, in equal bins from 0 to 1. */
export interface ProbabilityHistogram {
  readonly roof: Float64Array;
  readonly ground: Float64Array;
}

export const createHistogram = (bins: number): ProbabilityHistogram => ({
  roof: new Float64Array(bins),
  ground: new Float64Array(bins),
});

export interface PrecisionRecallCurve {
  /** From the highest threshold down. */
  readonly points: readonly { readonly threshold: number; readonly precision: number; readonly recall: number }[];
  /** Σ precision × the step in recall. */
  readonly averagePrecision: number;
}

export function computePrecisionRecall({ roof, ground }: ProbabilityHistogram): PrecisionRecallCurve {
  const positiveCount = computeSum([...roof]);
  const points: PrecisionRecallCurve['points'][number][] = [];
  let [truePositives, falsePositives, averagePrecision] = [0, 0, 0];
  for (let bin = roof.length - 1; bin >= 0; bin--) {
    if (roof[bin] + ground[bin] === 0) continue;
    truePositives += roof[bin];
    falsePositives += ground[bin];
    const precision = truePositives / (truePositives + falsePositives);
    averagePrecision += (precision * roof[bin]) / positiveCount;
    points.push({ threshold: bin / roof.length, precision, recall: truePositives / positiveCount });
  }
  return { points, averagePrecision };
}

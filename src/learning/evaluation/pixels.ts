import { computeMean, computeSum } from '../../geometry/numbers.ts';

/** Pixel counts indexed by true class, then predicted class. The background is class 0. */
export type ConfusionMatrix = number[][];

export const createConfusionMatrix = (classes: number): ConfusionMatrix =>
  Array.from({ length: classes + 1 }, () => Array(classes + 1).fill(0));

export const addConfusionMatrices = (a: ConfusionMatrix, b: ConfusionMatrix) =>
  a.map((row, i) => row.map((count, j) => count + b[i][j]));

/** Binary scores of building against background. A score with a zero denominator is NaN. */
export function computeBuildingScores([[, ...falsePositivesByClass], ...rows]: ConfusionMatrix) {
  const truePositives = computeSum(rows.flatMap(([, ...predicted]) => predicted));
  const [falsePositives, falseNegatives] = [
    computeSum(falsePositivesByClass),
    computeSum(rows.map(([asBackground]) => asBackground)),
  ];
  return {
    iou: truePositives / (truePositives + falsePositives + falseNegatives),
    precision: truePositives / (truePositives + falsePositives),
    recall: truePositives / (truePositives + falseNegatives),
    f1: (2 * truePositives) / (2 * truePositives + falsePositives + falseNegatives),
  };
}

export function computePixelScores(confusion: ConfusionMatrix, classes: readonly string[]) {
  const byClass = ['background', ...classes].map((name, i) => {
    const [truePositives, actual, predicted] = [
      confusion[i][i],
      computeSum(confusion[i]),
      computeSum(confusion.map((row) => row[i])),
    ];
    return { name, iou: truePositives / (actual + predicted - truePositives), accuracy: truePositives / actual };
  });
  return {
    ...computeBuildingScores(confusion),
    meanIou: computeFiniteMean(byClass.map(({ iou }) => iou)),
    pixelAccuracy: computeSum(confusion.map((row, i) => row[i])) / computeSum(confusion.flat()),
    meanAccuracy: computeFiniteMean(byClass.map(({ accuracy }) => accuracy)),
    classes: byClass,
  };
}

export const computeFiniteMean = (values: readonly number[]) => computeMean(values.filter(Number.isFinite));

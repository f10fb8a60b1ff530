import { countContainedShapes, getBestIou, getCoveredArea, type MatchedShape, type Matching } from './matching.ts';

/** Smaller labelled buildings are left out of the no-correction fraction: one pixel of offset decides their IoU. */
export const MIN_COUNTED_AREA_M2 = 8;
/** An outline that matches its building at this IoU needs no correction. */
export const NO_CORRECTION_IOU = 0.75;
/** An outline with less than this fraction of its area on labelled buildings is a false building. */
const MIN_COVERED_FRACTION = 0.1;

const countCorners = ({ parts }: MatchedShape) => parts.flatMap(([outer]) => outer).length;

/** Accumulates, over images, the measures of how much editing the predicted outlines need. */
export function createCorrectionAccumulator() {
  let countedLabelCount = 0;
  let correctCount = 0;
  let joinedCount = 0;
  let splitCount = 0;
  let falseCount = 0;
  const corners = { pairCount: 0, labelled: 0, predicted: 0 };
  return {
    add({ labelled, predicted }: Matching): void {
      for (const label of labelled) {
        const iou = getBestIou(label);
        if (label.area >= MIN_COUNTED_AREA_M2) {
          countedLabelCount++;
          if (iou >= NO_CORRECTION_IOU) correctCount++;
        }
        if (countContainedShapes(label) > 1) splitCount++;
        if (iou <= 0.5) continue;
        corners.pairCount++;
        corners.labelled += countCorners(label);
        corners.predicted += countCorners(label.overlaps[0].other);
      }
      for (const prediction of predicted) {
        const containedCount = countContainedShapes(prediction);
        if (containedCount > 1) joinedCount += containedCount;
        if (getCoveredArea(prediction) < MIN_COVERED_FRACTION * prediction.area) falseCount++;
      }
    },

    /** `hectares` is the scored area. The keys are fields of `evaluate --json`. */
    getScores: (hectares: number) => ({
      noCorrection: correctCount / countedLabelCount,
      joined: joinedCount,
      split: splitCount,
      falsePerHectare: falseCount / hectares,
      foundCorners: corners.predicted / corners.pairCount,
      labelledCorners: corners.labelled / corners.pairCount,
    }),
  };
}

import { computeSum } from '../../geometry/numbers.ts';
import type { Job } from '../../platform/job.ts';
import { getMetresPerPixel } from '../../raster/image-info.ts';
import { comparePixels, matchBuildings } from './comparison.ts';
import { createCorrectionAccumulator } from './corrections.ts';
import { computePrecisionRecall, createHistogram } from './curve.ts';
import {
  addConfusionMatrices,
  computeBuildingScores,
  computeFiniteMean,
  computePixelScores,
  createConfusionMatrix,
} from './pixels.ts';
import { type BuildingPredictor, PROBABILITY_LEVELS, type TestScene } from './predictors.ts';
import { createShapeAccumulator } from './shapes.ts';
import { type PairedTest, runPairedTTest } from './t-test.ts';
import { findWorstErrors, type SegmentationError, selectWorstErrors } from './worst-errors.ts';

/** A scene, or the tiles of a dataset, which are scored together. */
export interface TestSet {
  readonly name: string;
  readonly scenes: readonly (() => Promise<TestScene>)[];
}

export const SMALL_BUILDING_PIXELS = 500;
const WORST_ERROR_COUNT = 12;

export type Evaluation = Awaited<ReturnType<typeof evaluateTestSets>>;

/** Scores a predictor on each test set. Progress counts images. */
export async function evaluateTestSets(
  sets: readonly TestSet[],
  predict: BuildingPredictor,
  classes: readonly string[],
  job: Job = {},
) {
  const pooledHistogram = createHistogram(PROBABILITY_LEVELS);
  const total = computeSum(sets.map(({ scenes }) => scenes.length));
  const cellIous: number[] = [];
  const scores = [];
  let worstErrors: SegmentationError[] = [];
  let done = 0;
  for (const { name, scenes } of sets) {
    const histogram = createHistogram(PROBABILITY_LEVELS);
    const allShapes = createShapeAccumulator();
    const smallShapes = createShapeAccumulator();
    const corrections = createCorrectionAccumulator();
    let confusion = createConfusionMatrix(classes.length);
    let hectares = 0;
    for (const openScene of scenes) {
      job.signal?.throwIfAborted();
      const scene = await openScene();
      const predictions = await predict(scene, histogram);
      const [pixelWidth, pixelHeight] = getMetresPerPixel(scene.image);
      for (const cell of await comparePixels(scene, predictions, classes)) {
        confusion = addConfusionMatrices(confusion, cell);
        cellIous.push(computeBuildingScores(cell).iou);
        hectares += (computeSum(cell.flat()) * pixelWidth * pixelHeight) / 1e4;
      }
      const matching = matchBuildings(scene, predictions);
      allShapes.add(matching);
      corrections.add(matching);
      // A prediction is small if the label that it overlaps most is small, or if it overlaps none and is small itself.
      const maxArea = SMALL_BUILDING_PIXELS * pixelWidth * pixelHeight;
      smallShapes.add(matching, (shape, isLabel) => ((!isLabel && shape.overlaps[0]?.other) || shape).area < maxArea);
      const sceneErrors = findWorstErrors(scene.image, matching, WORST_ERROR_COUNT);
      worstErrors = selectWorstErrors([...worstErrors, ...sceneErrors], WORST_ERROR_COUNT);
      job.onProgress?.({ done: ++done, total });
    }
    for (const kind of ['roof', 'ground'] as const) {
      pooledHistogram[kind].set(pooledHistogram[kind].map((count, bin) => count + histogram[kind][bin]));
    }
    scores.push({
      name,
      pixels: computePixelScores(confusion, classes),
      averagePrecision: computePrecisionRecall(histogram).averagePrecision,
      buildings: allShapes.getScores(),
      smallBuildings: smallShapes.getScores(),
      corrections: corrections.getScores(hectares),
    });
  }
  const meanIou = computeFiniteMean(scores.map(({ pixels }) => pixels.iou));
  return { scores, meanIou, curve: computePrecisionRecall(pooledHistogram), cellIous, worstErrors };
}

/** Pairs the building IoU of each cell. A cell with no labelled and no predicted building scores 1. */
export function compareEvaluations(first: Pick<Evaluation, 'cellIous'>, second: typeof first): PairedTest {
  const replaceNan = (iou: number) => (Number.isNaN(iou) ? 1 : iou);
  return runPairedTTest(
    first.cellIous.flatMap((iou, i) => {
      const otherIou = second.cellIous[i];
      return Number.isNaN(iou) && Number.isNaN(otherIou) ? [] : [replaceNan(iou) - replaceNan(otherIou)];
    }),
  );
}

import { withDetector } from '../detection/detect.ts';
import type { TrustedLabels } from '../formats/dataset/trusted-labels.ts';
import { type Evaluation, evaluateTestSets, type TestSet } from '../learning/evaluation/evaluate.ts';
import { createModelPredictor, type TestScene } from '../learning/evaluation/predictors.ts';
import { createTestScene } from '../learning/evaluation/test-scene.ts';
import type { AnyModel } from '../network/load-model.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import type { Job } from '../platform/job.ts';
import type { Degradation } from '../raster/degrade.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import { calibrateShadows } from '../shadow/calibration/calibration.ts';

interface EvaluateOptions {
  readonly model: AnyModel;
  readonly device: DeviceChoice;
  readonly sets: readonly TestSet[];
  /** Defaults to the model's classes. */
  readonly classes?: readonly string[];
  readonly liftsShadows?: boolean;
  readonly degradation?: Degradation;
}

/** Scores the polygons that detection gives. `job` counts images, and `tileJob` the tiles of each image. */
export function evaluateModel(options: EvaluateOptions, job: Job = {}, tileJob: Job = {}): Promise<Evaluation> {
  const { model, device, sets, classes = model.settings.classes, liftsShadows, degradation } = options;
  const getDetectionOptions = async ({ image, labelledArea }: TestScene) => ({
    area: labelledArea,
    keepsAll: true,
    degradation,
    lifting: liftsShadows ? { calibration: await calibrateShadows(image) } : undefined,
  });
  return withDetector(model, device, (detector) => {
    const predict = createModelPredictor(detector, getDetectionOptions, { signal: job.signal, ...tileJob });
    return evaluateTestSets(sets, predict, classes, job);
  });
}

export type AreaScores = Evaluation['scores'][number];

interface EvaluateAreaOptions extends Pick<EvaluateOptions, 'model' | 'device'> {
  readonly ref: ImageRef;
  readonly labels: TrustedLabels;
}

/** Scores a model on the labelled area of one image. Progress counts tiles. */
export async function evaluateLabelledArea(
  { ref, labels, ...options }: EvaluateAreaOptions,
  job: Job = {},
): Promise<AreaScores> {
  const image = await openOrthophoto(ref);
  const sets = [{ name: image.name, scenes: [async () => createTestScene(ref, image, labels)] }];
  return (await evaluateModel({ ...options, sets }, { signal: job.signal }, job)).scores[0];
}

import { withDetector } from '../detection/detect.ts';
import type { Dataset, Example } from '../learning/data/examples.ts';
import { applySoftLabels, type ProbabilityMap } from '../learning/data/soft-labels.ts';
import { predictProbabilityMap } from '../learning/teacher.ts';
import { runTrainingLoop, type TrainingOptions } from '../learning/train.ts';
import type { AnyModel } from '../network/load-model.ts';
import type { Model } from '../network/model-file.ts';
import type { Job } from '../platform/job.ts';
import type { ImageRef } from '../raster/image-ref.ts';

export interface UnlabelledExample extends Example {
  readonly ref: ImageRef;
}

export interface Teacher {
  readonly model: AnyModel;
  /** Returns the stored map of an image, or else stores and returns the one that `predict` gives. */
  readonly loadCached: (ref: ImageRef, predict: () => Promise<ProbabilityMap>) => Promise<ProbabilityMap>;
  /** Counts the images that have soft labels. */
  readonly onProgress?: Job['onProgress'];
}

interface TrainOptions extends Omit<TrainingOptions, 'unlabelled' | 'softLabelled'> {
  readonly unlabelled: readonly (readonly UnlabelledExample[])[];
  /** Labelled datasets whose unused part serves contrastive learning. */
  readonly contrastiveOnly?: readonly Dataset[];
  /** With a teacher, its soft labels of the unlabelled images are trained on beside the true labels. */
  readonly teacher?: Teacher;
}

/** Trains a model on the TensorFlow.js backend that this thread has started. */
export async function trainModel(
  { teacher, contrastiveOnly = [], ...options }: TrainOptions,
  job: Job = {},
): Promise<Model> {
  const softLabelled = teacher && (await labelWithTeacher(teacher, options.unlabelled, job.signal));
  return runTrainingLoop({ ...options, softLabelled, unlabelled: [...contrastiveOnly, ...options.unlabelled] }, job);
}

function labelWithTeacher(
  { model, loadCached, onProgress }: Teacher,
  datasets: TrainOptions['unlabelled'],
  signal?: AbortSignal,
) {
  const total = datasets.flat().length;
  return withDetector(model, 'auto', async (detector) => {
    const labelled = datasets.map((): Example[] => []);
    let done = 0;
    for (const [i, dataset] of datasets.entries()) {
      for (const example of dataset) {
        const map = await loadCached(example.ref, () => predictProbabilityMap(detector, model, example.ref, signal));
        labelled[i].push(applySoftLabels(example, map));
        onProgress?.({ done: ++done, total });
      }
    }
    return labelled;
  });
}

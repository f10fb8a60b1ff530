import type { TrustedLabels } from '../formats/dataset/trusted-labels.ts';
import { RooftraceError } from '../i18n/error.ts';
import type { TrainingBackend } from '../learning/backend.ts';
import { fineTuneModel } from '../learning/fine-tune.ts';
import { passesHoldOut, splitLabels } from '../learning/hold-out.ts';
import { isExternalModel, loadRooftraceModel } from '../network/load-model.ts';
import { decodeModel, encodeModel, type Model } from '../network/model-file.ts';
import { type FileRef, getFileName } from '../platform/files.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import type { Job } from '../platform/job.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import { type AreaScores, evaluateLabelledArea } from './evaluate.ts';

export interface AdaptOptions {
  readonly ref: ImageRef;
  readonly labels: TrustedLabels;
  readonly modelFiles: readonly FileRef[];
  /** The device for scoring. */
  readonly device: DeviceChoice;
  readonly steps?: number;
}

interface AdaptJob extends Job {
  /** The backend for training, already started in this thread. */
  readonly backend: TrainingBackend;
  readonly onLoss?: (loss: number) => void;
}

interface AdaptResult {
  /** The tuned model, only if it passes the hold-out test. */
  readonly file?: Uint8Array<ArrayBuffer>;
  readonly before: AreaScores;
  readonly after: AreaScores;
}

/** Labels that the base model reproduces at this IoU are its own outlines, accepted without correction. */
const UNCORRECTED_IOU = 0.99;

/** Fine-tunes a model on four fifths of an image's labelled area, and compares it with the base model on the rest. */
export async function adaptModel(
  { ref, labels, modelFiles, device, steps }: AdaptOptions,
  job: AdaptJob,
): Promise<AdaptResult> {
  if (isExternalModel(modelFiles)) {
    throw new RooftraceError('training.externalModel', { modelName: getFileName(modelFiles[0]) });
  }
  const image = await openOrthophoto(ref);
  const { training, holdOut } = splitLabels(image, labels);
  const base = await loadRooftraceModel(modelFiles);
  const scoreModel = (model: Model, part: TrustedLabels) =>
    evaluateLabelledArea({ ref, labels: part, model, device }, { signal: job.signal });

  const before = await scoreModel(base, holdOut);
  const baseIou = (await scoreModel(base, training)).pixels.iou;
  if (Math.min(before.pixels.iou, baseIou) >= UNCORRECTED_IOU) throw new RooftraceError('training.nothingCorrected');
  const tuned = await fineTuneModel({ ...job, base, image, labels: training, baseIou, steps }, job);
  const file = encodeModel(tuned);
  // The file is scored, not the weights in memory, since encoding quantises them.
  const after = await scoreModel(await decodeModel('the tuned model', file), holdOut);
  return { before, after, file: passesHoldOut(before.pixels.iou, after.pixels.iou) ? file : undefined };
}

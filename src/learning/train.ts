import type { Model, ModelSettings } from '../network/model-file.ts';
import type { StoredTensors } from '../network/safetensors.ts';
import type { Job } from '../platform/job.ts';
import type { Pixels } from '../platform/pixels.ts';
import { createSeededRandom } from '../platform/random.ts';
import type { TrainingBackend } from './backend.ts';
import type { Dataset } from './data/examples.ts';
import { createFeaturePool } from './data/feature-pool.ts';
import { ignoreJoinedEdges } from './data/party-walls.ts';
import { type Crop, createSampler, type Sampler } from './data/sampler.ts';
import type { Recipe } from './recipes.ts';
import { type Batch, createTrainer, type Trainer } from './trainer.ts';
import { type Validation, validateNetwork } from './validation.ts';

export interface Checkpoint {
  readonly step: number;
  readonly tensors: StoredTensors;
  /** The best validation so far, if the recipe uses early stopping. */
  readonly best?: { readonly step: number; readonly validation: Validation; readonly tensors: StoredTensors };
}

export interface TrainingReport {
  readonly checkpoint: Checkpoint;
  /** The mean since the last report. */
  readonly loss: number;
  readonly validation?: Validation;
}

export interface TrainingOptions {
  readonly recipe: Recipe;
  readonly datasets: readonly Dataset[];
  /** Fits the threshold. Without any, it is 0.5. */
  readonly validationSets: readonly Dataset[];
  /** Images with a teacher's soft labels. */
  readonly softLabelled?: readonly Dataset[];
  /** More images for contrastive learning. */
  readonly unlabelled?: readonly Dataset[];
  /** Replaces the default source of crops with cached features, if the whole encoder is frozen. */
  readonly sampleEncodedCrop?: Sampler['sampleCrop'];
  readonly pretrained: StoredTensors;
  readonly resumeFrom?: Checkpoint;
  /** Runs each step, and rejects if the device failed in it. */
  readonly runExclusive?: TrainingBackend['runExclusive'];
  readonly onLoss?: (loss: number) => void;
  readonly onReport?: (report: TrainingReport) => Promise<void>;
}

/** The fraction of crops that come from soft-labelled images, where there are any. */
const SOFT_LABEL_FRACTION = 0.45;

/** Trains on TensorFlow.js's current backend. */
export async function runTrainingLoop(training: TrainingOptions, job: Job = {}): Promise<Model> {
  const { recipe, validationSets, resumeFrom, runExclusive = (work) => work() } = training;
  const { steps, reportEvery, patience } = recipe;
  const trainer = createTrainer(recipe, resumeFrom?.tensors ?? training.pretrained);
  const settings = getModelSettings(recipe);
  const validate = () => (validationSets.length > 0 ? validateNetwork(trainer, validationSets, settings) : undefined);
  try {
    const sampleBatch = await createBatchSampler(training, trainer);
    let validation: Validation | undefined;
    let best = resumeFrom?.best;
    let losses: number[] = [];
    for (let step = (resumeFrom?.step ?? 0) + 1; step <= steps; step++) {
      if (best && step > best.step + patience * reportEvery) break;
      // Cached crops resolve at once, so the loop must yield for signals and messages to reach the thread.
      await new Promise((resolve) => setTimeout(resolve));
      job.signal?.throwIfAborted();
      losses.push(await runExclusive(async () => trainer.runTrainingStep(await sampleBatch(step), step)));
      training.onLoss?.(losses[losses.length - 1]);
      job.onProgress?.({ done: step, total: steps });
      if (step % reportEvery !== 0 && step !== steps) continue;

      validation = await validate();
      if (patience > 0 && validation && validation.meanIou > (best?.validation.meanIou ?? -1)) {
        best = { step, validation, tensors: await trainer.exportWeights() };
      }
      const loss = losses.reduce((sum, value) => sum + value) / losses.length;
      await training.onReport?.({
        checkpoint: { step, tensors: await trainer.exportCheckpoint(), best },
        loss,
        validation,
      });
      losses = [];
    }
    const { threshold = 0.5 } = best?.validation ?? validation ?? (await validate()) ?? {};
    return { settings: { ...settings, threshold }, tensors: best?.tensors ?? (await trainer.exportWeights()) };
  } finally {
    trainer.dispose();
  }
}

function getModelSettings(recipe: Recipe): Omit<ModelSettings, 'threshold'> {
  const { encoder, attention, attentionAt, decoder, width, classes, metresPerPixel } = recipe;
  // Global attention costs the square of the tile's area, and degrades on tiles much larger than the training crops.
  const tile = encoder === 'dinov2-small' ? 384 : 576;
  return { architecture: { encoder, attention, attentionAt, decoder, width }, classes, metresPerPixel, tile };
}

/** Each batch is seeded by its step, so a resumed run sees the same batches as an uninterrupted one. */
async function createBatchSampler(options: TrainingOptions, { encode }: Trainer) {
  const { recipe, datasets, unlabelled = [], softLabelled = [] } = options;
  const labelledSampler = createSampler(ignoreJoinedEdges(datasets), recipe);
  const softSampler = createSampler(softLabelled, recipe);
  const viewSampler = createSampler([...datasets, ...unlabelled], recipe);
  const sampleNewCrop: Sampler['sampleCrop'] = (random) =>
    (softLabelled.length > 0 && random() < SOFT_LABEL_FRACTION ? softSampler : labelledSampler).sampleCrop(random);
  const sampleCrop =
    encode && recipe.reuse > 1
      ? (options.sampleEncodedCrop ?? (await createFeaturePool(sampleNewCrop, encode, recipe)))
      : sampleNewCrop;
  const pairCount = recipe.contrast === 'off' ? 0 : Math.ceil(recipe.batch / 2);
  return async (step: number): Promise<Batch> => {
    const random = createSeededRandom(recipe.seed * 1_000_003 + step);
    const crops: Crop[] = [];
    const viewPairs: [Pixels, Pixels][] = [];
    while (crops.length < recipe.batch) crops.push(await sampleCrop(random, step));
    while (viewPairs.length < pairCount) viewPairs.push(await viewSampler.sampleViewPair(random));
    return { crops, viewPairs };
  };
}

import type { TrustedLabels } from '../formats/dataset/trusted-labels.ts';
import { STAGE_COUNT } from '../network/encoders/encoder.ts';
import type { Model } from '../network/model-file.ts';
import type { StoredTensors } from '../network/safetensors.ts';
import type { Job } from '../platform/job.ts';
import type { Orthophoto } from '../raster/orthophoto.ts';
import type { TrainingBackend } from './backend.ts';
import { createSceneExample, getSceneLabels } from './data/examples.ts';
import { createFeatureTileSampler } from './data/feature-tiles.ts';
import { RECIPES, type Recipe } from './recipes.ts';
import { runTrainingLoop } from './train.ts';

interface FineTuneOptions {
  readonly base: Model;
  readonly image: Orthophoto;
  readonly labels: TrustedLabels;
  /** The base model's building IoU against `labels`. */
  readonly baseIou: number;
  readonly backend: TrainingBackend;
  readonly steps?: number;
  readonly onLoss?: (loss: number) => void;
}

/** Recipes that take a minute or two on a slow and on a fast backend. */
const PRESETS: Record<'decoder' | 'full', Partial<Recipe>> = {
  decoder: { freeze: STAGE_COUNT, steps: 300, batch: 4, crop: 128, rate: 2e-3 },
  full: { freeze: 0, steps: 400, batch: 4, crop: 128, rate: 3e-4 },
};

const MAX_TUNED_FRACTION = 0.65;
const TUNED_FRACTION_PER_ERROR = 1.6;

/**
 * A decoder that is trained alone forgets the land cover that was not reviewed, so its weights are interpolated with
 * the base model's. A base with little error keeps more of its own, since what remains is mostly label noise.
 */
export const computeTunedFraction = (baseIou: number) =>
  Math.min(MAX_TUNED_FRACTION, TUNED_FRACTION_PER_ERROR * (1 - baseIou));

export async function fineTuneModel(
  { base, image, labels, baseIou, backend, steps, onLoss }: FineTuneOptions,
  job: Job,
): Promise<Model> {
  const { architecture, classes, metresPerPixel } = base.settings;
  const recipe: Recipe = {
    ...RECIPES.fast,
    ...architecture,
    classes,
    metresPerPixel,
    augmentation: 'mha-dfpn',
    reportEvery: Infinity,
    ...PRESETS[backend.isFast ? 'full' : 'decoder'],
    ...(steps && { steps }),
  };
  const dataset = [createSceneExample(image, getSceneLabels(labels, classes))];
  const sampleEncodedCrop =
    recipe.freeze === STAGE_COUNT ? await createFeatureTileSampler(base, dataset, recipe, job.signal) : undefined;
  const { runExclusive } = backend;
  const { tensors } = await runTrainingLoop(
    {
      recipe,
      datasets: [dataset],
      sampleEncodedCrop,
      validationSets: [],
      pretrained: base.tensors,
      runExclusive,
      onLoss,
    },
    job,
  );
  const tunedFraction = backend.isFast ? 1 : computeTunedFraction(baseIou);
  return { settings: base.settings, tensors: interpolateWeights(base.tensors, tensors, tunedFraction) };
}

function interpolateWeights(from: StoredTensors, to: StoredTensors, fraction: number): StoredTensors {
  return new Map(
    [...to].map(([name, { shape, values }]) => {
      const start = from.get(name)?.values ?? values;
      return [name, { shape, values: values.map((value, i) => start[i] + fraction * (value - start[i])) }];
    }),
  );
}

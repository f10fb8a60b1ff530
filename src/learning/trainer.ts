import * as tf from '@tensorflow/tfjs-core';
import { RooftraceError } from '../i18n/error.ts';
import { STAGE_COUNT } from '../network/encoders/encoder.ts';
import { ENCODERS, getWeightStage } from '../network/encoders/index.ts';
import { buildNetwork, type Network } from '../network/network.ts';
import type { StoredTensor, StoredTensors } from '../network/safetensors.ts';
import { getOutputChannelCount, SIZE_MULTIPLE } from '../network/tensors.ts';
import { storeTensors, type Weights } from '../network/weights.ts';
import type { Pixels } from '../platform/pixels.ts';
import { createSeededRandom } from '../platform/random.ts';
import { createAdamW } from './adamw.ts';
import { computeContrastiveLoss, computeEmbeddings, getMemoryBank, updateMemoryBank } from './contrast.ts';
import { createImageBatch, createTargetBatch, EDGE_CHANNEL, stackArrays } from './data/batch.ts';
import type { Crop } from './data/sampler.ts';
import { computeBalancedDiceLoss, computeCrossEntropyLoss } from './loss.ts';
import type { Recipe } from './recipes.ts';
import { getLearningRate } from './schedule.ts';
import { createTrainableWeights } from './trainable-weights.ts';

/** Edges only separate touching roofs, so their loss has a lower weight. */
const EDGE_WEIGHT = 0.4;
const CONTRAST_WEIGHT = 0.05;
const LOSS_FUNCTIONS = { 'balanced-dice': computeBalancedDiceLoss, 'cross-entropy': computeCrossEntropyLoss };

export interface Batch {
  readonly crops: readonly Crop[];
  /** For contrastive learning, two augmented views of each location. */
  readonly viewPairs?: readonly (readonly [Pixels, Pixels])[];
}

export interface Trainer {
  readonly network: Network;
  readonly weights: Weights;
  /** Defined if every weight up to the encoder's output is frozen, so that features can be cached. */
  readonly encode?: (crop: Crop) => Promise<StoredTensor[]>;
  /** Takes one optimiser step and returns the loss before it. `step` counts from 1. */
  runTrainingStep(batch: Batch, step: number): Promise<number>;
  /** The weights as a model file holds them. */
  exportWeights(): Promise<StoredTensors>;
  /** The weights and the optimiser's state, from which `createTrainer` resumes. */
  exportCheckpoint(): Promise<StoredTensors>;
  dispose(): void;
}

/** `start` is a checkpoint, a model's weights, the encoder's alone, or empty. */
export function createTrainer(recipe: Recipe, start: StoredTensors): Trainer {
  const network = buildNetwork(recipe, getOutputChannelCount(recipe.classes));
  const weights = createTrainableWeights(start, recipe);
  const hasContrast = recipe.contrast !== 'off';
  // Weights are created on first use, so one forward pass creates them all.
  tf.tidy(() => {
    const images = tf.zeros<tf.Rank.R4>([1, SIZE_MULTIPLE, SIZE_MULTIPLE, 3]);
    const features = network.encode(weights, images);
    network.decode(weights, features, images);
    if (hasContrast) computeEmbeddings(weights, features);
  });
  const memory = hasContrast ? tf.tidy(() => getMemoryBank(weights)) : undefined;

  const encoderRate = recipe.encoderRate ?? ENCODERS[recipe.encoder].learningRateFactor;
  const optimisedWeights = [...weights.variables]
    .filter(([, weight]) => weight.trainable)
    .map(([name, weight]) => ({
      weight,
      rateMultiplier: getWeightStage(recipe.encoder, name) === undefined ? 1 : encoderRate,
    }));
  const optimiser = createAdamW(optimisedWeights, start);
  const isEncoderFixed =
    recipe.freeze === STAGE_COUNT && (recipe.attention === 'none' || recipe.attentionAt !== 'image');

  const computeSegmentationLoss = (crops: readonly Crop[]) => {
    const images = createImageBatch(crops.map(({ pixels }) => pixels));
    const outputs = createTargetBatch(
      crops.map(({ labels }) => labels),
      recipe,
    );
    const logits = network.decode(weights, stackCachedFeatures(crops) ?? network.encode(weights, images), images);
    const losses = tf.split(logits, outputs.length, 3).map((channelLogits, channel) => {
      const loss = LOSS_FUNCTIONS[recipe.loss](channelLogits, outputs[channel].targets, outputs[channel].weights);
      return tf.mul(loss, channel === EDGE_CHANNEL ? EDGE_WEIGHT : 1);
    });
    return losses.reduce((sum, loss) => tf.add(sum, loss)) as tf.Scalar;
  };

  return {
    network,
    weights,
    encode: isEncoderFixed
      ? (crop) => downloadTensors(tf.tidy(() => network.encode(weights, createImageBatch([crop.pixels]))))
      : undefined,
    async runTrainingStep({ crops, viewPairs = [] }, step) {
      const loss = tf.tidy(() => {
        let newEmbeddings: tf.Tensor | undefined;
        const { value, grads } = tf.variableGrads(
          () => {
            if (!memory) return computeSegmentationLoss(crops);
            const views = createImageBatch([0, 1].flatMap((view) => viewPairs.map((pair) => pair[view])));
            const [anchors, positives] = tf.split(computeEmbeddings(weights, network.encode(weights, views)), 2);
            newEmbeddings = tf.keep(positives);
            const progress = recipe.contrast === 'progressive' ? step / recipe.steps : 0;
            const contrast = computeContrastiveLoss(anchors, positives, memory, {
              progress,
              random: createSeededRandom(step),
            });
            return tf.add(computeSegmentationLoss(crops), tf.mul(contrast, CONTRAST_WEIGHT));
          },
          optimisedWeights.map(({ weight }) => weight),
        );
        optimiser.update(grads, getLearningRate(step, recipe), step);
        if (memory && newEmbeddings) updateMemoryBank(memory, newEmbeddings);
        newEmbeddings?.dispose();
        return value;
      });
      const [{ values }] = await downloadTensors([loss]);
      if (!Number.isFinite(values[0])) throw new RooftraceError('training.diverged', { step });
      return values[0];
    },
    exportWeights: () => storeTensors([...weights.variables].filter(([name]) => !name.startsWith('projector.'))),
    exportCheckpoint: () => storeTensors([...weights.variables, ...optimiser.state]),
    dispose() {
      weights.dispose();
      tf.dispose([...optimiser.state.values()]);
    },
  };
}

function stackCachedFeatures(crops: readonly Crop[]): tf.Tensor4D[] | undefined {
  return crops[0].features?.map(({ shape: [, height, width] }, level) =>
    stackArrays(
      crops.map(({ features = [] }) => features[level].values),
      height,
      width,
    ),
  );
}

function downloadTensors(tensors: tf.Tensor[]): Promise<StoredTensor[]> {
  const download = async (tensor: tf.Tensor) => ({ shape: tensor.shape, values: await tensor.data<'float32'>() });
  return Promise.all(tensors.map(download)).finally(() => tf.dispose(tensors));
}

import * as tf from '@tensorflow/tfjs-core';
import type { StoredTensors } from '../network/safetensors.ts';

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;
const WEIGHT_DECAY = 0.01;
/** Without clipping, one outlier batch inflates the second moment and stalls learning for hundreds of steps. */
const MAX_GRADIENT_NORM = 2;
/** Weights are updated in groups of about this many values: few enough to stay in cache, and enough to need few kernels. */
const GROUP_VALUE_COUNT = 1 << 17;

export interface OptimizedWeight {
  readonly weight: tf.Variable;
  /** Multiplies the step's learning rate. */
  readonly rateMultiplier: number;
}

export interface AdamW {
  /** `gradients` are by variable name, and `step` counts from 1. */
  update(gradients: tf.NamedTensorMap, rate: number, step: number): void;
  /** The running moments, under the names by which `createAdamW` finds them in `start`. */
  readonly state: ReadonlyMap<string, tf.Variable>;
}

export function createAdamW(optimizedWeights: readonly OptimizedWeight[], start: StoredTensors): AdamW {
  const state = new Map<string, tf.Variable>();
  const groups = groupWeights(optimizedWeights).map((group, i) => {
    const [mean, square] = ['mean', 'square'].map((moment) => {
      const name = `adamw.${i}.${moment}`;
      const values = start.get(name)?.values ?? new Float32Array(group.size);
      const variable = tf.tidy(() => tf.variable(tf.tensor1d(values), false));
      state.set(name, variable);
      return variable;
    });
    return { ...group, mean, square };
  });
  const concatFlattened = (tensors: tf.Tensor[]) => tf.concat(tensors.map((tensor) => tf.reshape(tensor, [-1])));

  return {
    state,
    update: (gradients, rate, step) =>
      tf.tidy(() => {
        const flat = groups.map(({ weights }) => concatFlattened(weights.map(({ name }) => gradients[name])));
        // `tf.addN` binds every term at once on WebGPU, which allows only eight buffers.
        const norm = tf.sqrt(tf.sum(tf.stack(flat.map((gradient) => tf.tidy(() => tf.sum(tf.square(gradient)))))));
        const clipping = tf.div(MAX_GRADIENT_NORM, tf.maximum(norm, MAX_GRADIENT_NORM));
        for (const [i, { weights, rateShare, decays, mean, square }] of groups.entries()) {
          tf.tidy(() => {
            const gradient = tf.mul(flat[i], clipping);
            mean.assign(tf.add(tf.mul(mean, BETA_1), tf.mul(gradient, 1 - BETA_1)));
            square.assign(tf.add(tf.mul(square, BETA_2), tf.mul(tf.square(gradient), 1 - BETA_2)));
            const denominator = tf.add(tf.sqrt(tf.div(square, 1 - BETA_2 ** step)), EPSILON);
            const change = tf.mul(tf.div(mean, denominator), (rate * rateShare) / (1 - BETA_1 ** step));
            const next = tf.sub(
              tf.mul(concatFlattened(weights), decays ? 1 - rate * rateShare * WEIGHT_DECAY : 1),
              change,
            );
            const parts = tf.split(
              next,
              weights.map(({ size }) => size),
            );
            for (const [index, weight] of weights.entries()) weight.assign(tf.reshape(parts[index], weight.shape));
          });
        }
      }),
  };
}

function groupWeights(optimizedWeights: readonly OptimizedWeight[]) {
  const groups: { weights: tf.Variable[]; size: number; rateShare: number; decays: boolean }[] = [];
  for (const { weight, rateMultiplier } of optimizedWeights) {
    // Only filters and matrices decay, as is usual: biases and normalisation do not overfit.
    const decays = weight.rank > 1;
    const existing = groups.find(
      (group) =>
        group.rateShare === rateMultiplier && group.decays === decays && group.size + weight.size <= GROUP_VALUE_COUNT,
    );
    const group = existing ?? { weights: [], size: 0, rateShare: rateMultiplier, decays };
    if (!existing) groups.push(group);
    group.weights.push(weight);
    group.size += weight.size;
  }
  return groups;
}

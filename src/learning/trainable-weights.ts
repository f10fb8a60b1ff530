import * as tf from '@tensorflow/tfjs-core';
import { RooftraceError } from '../i18n/error.ts';
import { getWeightStage } from '../network/encoders/index.ts';
import type { StoredTensors } from '../network/safetensors.ts';
import { loadTensor, type Weights } from '../network/weights.ts';
import { createSeededRandom } from '../platform/random.ts';
import type { Recipe } from './recipes.ts';

export interface TrainableWeights extends Weights {
  /** Populated by the network's first forward pass. */
  readonly variables: ReadonlyMap<string, tf.Variable>;
  dispose(): void;
}

/** Takes each weight from `stored` if it is there, and initialises it randomly otherwise. */
export function createTrainableWeights(
  stored: StoredTensors,
  { encoder, freeze, seed }: Pick<Recipe, 'encoder' | 'freeze' | 'seed'>,
): TrainableWeights {
  const variables = new Map<string, tf.Variable>();
  const constants = new Map<string, tf.Tensor[]>();
  let trainableReads = 0;
  const random = createSeededRandom(seed);
  const createRandomTensor = (shape: number[], mean: number, deviation: number) => {
    const values = new Float32Array(tf.util.sizeFromShape(shape));
    // Uniform over √3 deviations on each side of the mean.
    for (let i = 0; i < values.length; i++) values[i] = mean + deviation * Math.sqrt(12) * (random() - 0.5);
    return tf.tensor(values, shape);
  };
  return {
    variables,
    get(name, { shape, mean = 0, deviation = 0, frozen = false }) {
      let variable = variables.get(name);
      if (!variable) {
        const [start, stage] = [stored.get(name), getWeightStage(encoder, name)];
        if (!start && stage !== undefined && stored.size > 0) {
          throw new RooftraceError('training.weightMissing', { encoder, weightName: name });
        }
        const isFrozen = frozen || (stage !== undefined && stage < freeze);
        variable = tf.variable(
          start ? loadTensor(name, start, shape) : createRandomTensor(shape, mean, deviation),
          !isFrozen,
        );
        variables.set(name, variable);
      }
      if (variable.trainable) trainableReads++;
      return variable;
    },
    derive<T extends tf.Tensor[]>(name: string, compute: () => T) {
      const readsBefore = trainableReads;
      const tensors = (constants.get(name) as T | undefined) ?? compute();
      // Tensors that derive only from frozen weights are constant, and are cached.
      if (trainableReads === readsBefore) constants.set(name, tensors.map(tf.keep));
      return tensors;
    },
    dispose: () => tf.dispose([...new Set([...variables.values(), ...[...constants.values()].flat()])]),
  };
}

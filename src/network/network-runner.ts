import * as tf from '@tensorflow/tfjs-core';
import type { Pixels } from '../platform/pixels.ts';
import { computeProbabilities, type Network } from './network.ts';
import { normalisePixels } from './tensors.ts';
import type { Weights } from './weights.ts';

/** Runs a network once on the current TensorFlow.js backend, with weights that may be in training. */
export async function runNetwork(network: Network, weights: Weights, pixels: Pixels): Promise<Float32Array> {
  const output = tf.tidy(() =>
    computeProbabilities(network, weights, tf.tensor4d(normalisePixels(pixels), [1, pixels.height, pixels.width, 3])),
  );
  return output.data<'float32'>().finally(() => output.dispose());
}

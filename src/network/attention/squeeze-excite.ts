import * as tf from '@tensorflow/tfjs-core';
import { computeChannelGate } from '../layers/gates.ts';
import type { Weights } from '../weights.ts';

export function squeezeAndExcite(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  return tf.mul(x, computeChannelGate(weights, `${name}.channel`, x));
}

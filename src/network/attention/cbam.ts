import * as tf from '@tensorflow/tfjs-core';
import { computeSpatialGate, excite, globalAveragePool } from '../layers/gates.ts';
import type { Weights } from '../weights.ts';

/** The convolutional block attention module: channels by σ(MLP(mean) + MLP(max)), then pixels. */
export function cbam(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  const [byMean, byMax] = [globalAveragePool(x), tf.max<tf.Tensor4D>(x, [1, 2], true)].map((pooled) =>
    excite(weights, `${name}.channel`, pooled, x.shape[3]),
  );
  const gated = tf.mul<tf.Tensor4D>(x, tf.sigmoid(tf.add(byMean, byMax)));
  return tf.mul(gated, computeSpatialGate(weights, `${name}.spatial`, gated));
}

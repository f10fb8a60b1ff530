import * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../weights.ts';
import { conv } from './convolution.ts';

/** The spatial mean of each channel, as one pixel. On wasm, pooling is several times faster than `tf.mean`. */
export function globalAveragePool(input: tf.Tensor4D): tf.Tensor4D {
  const [, height, width] = input.shape;
  return tf.customGrad((x) => ({
    value: tf.avgPool(x as tf.Tensor4D, [height, width], 1, 'valid'),
    gradFunc: (dy: tf.Tensor4D) => tf.mul(dy, tf.fill([1, height, width, 1], 1 / (height * width))),
  }))(input);
}

/** W₂ relu(W₁ pooled), through a bottleneck. */
export function excite(weights: Weights, name: string, pooled: tf.Tensor4D, outputs: number): tf.Tensor4D {
  const channels = Math.max(8, pooled.shape[3] >> 4);
  const hidden = conv(weights, `${name}.fc1`, pooled, { channels, size: 1, relu: true });
  return conv(weights, `${name}.fc2`, hidden, { channels: outputs, size: 1, gain: 0.1 });
}

/** A gate for each channel: σ(W₂ relu(W₁ GAP(x))). */
export function computeChannelGate(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  return tf.sigmoid(excite(weights, name, globalAveragePool(x), x.shape[3]));
}

/** A gate for each pixel: σ(conv7×7([mean; max] over its channels)). */
export function computeSpatialGate(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  const summary = tf.concat([tf.mean(x, 3, true), tf.max(x, 3, true)], 3) as tf.Tensor4D;
  return tf.sigmoid(conv(weights, name, summary, { channels: 1, size: 7, gain: 0.1 }));
}

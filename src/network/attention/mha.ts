import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../layers/convolution.ts';
import { computeSpatialGate } from '../layers/gates.ts';
import type { Weights } from '../weights.ts';
import { squeezeAndExcite } from './squeeze-excite.ts';

const KERNEL_SIZES = [3, 5, 7];
const BRANCH_CHANNELS = 8;

/**
 * Multi-scale hybrid attention: parallel convolutions, gated by channel and then by pixel. The block is residual, so
 * that the pretrained layers after it start from familiar inputs.
 */
export function multiScaleHybridAttention(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  const channels = BRANCH_CHANNELS;
  // Large kernels over every channel of a wide input would cost more than the rest of a light network.
  const narrow = x.shape[3] > channels ? conv(weights, `${name}.narrow`, x, { channels, size: 1 }) : x;
  const branches = KERNEL_SIZES.map((size) =>
    conv(weights, `${name}.conv${size}`, narrow, { channels, size, relu: true }),
  );
  const byChannel = squeezeAndExcite(weights, name, tf.concat(branches, 3));
  const byPixel = tf.mul<tf.Tensor4D>(byChannel, computeSpatialGate(weights, `${name}.spatial`, byChannel));
  return tf.add(x, conv(weights, `${name}.reduce`, byPixel, { channels: x.shape[3], size: 1, gain: 0.5 }));
}

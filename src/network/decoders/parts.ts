import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../layers/convolution.ts';
import { depthToSpace, upsample } from '../layers/resample.ts';
import type { Weights } from '../weights.ts';

export interface DecoderSize {
  readonly width: number;
  readonly outputs: number;
}

/** Projects each of the encoder's levels to `channels`. */
export function applyLaterals(weights: Weights, levels: readonly tf.Tensor4D[], channels: number): tf.Tensor4D[] {
  return levels.map((x, level) => conv(weights, `decoder.lateral.${level}`, x, { channels, size: 1, relu: true }));
}

/** Pₗ = Fₗ + up(Pₗ₊₁), for levels that run from fine to coarse. */
export function mergeTopDown(levels: readonly tf.Tensor4D[]): tf.Tensor4D[] {
  const merged = [...levels];
  for (let level = levels.length - 2; level >= 0; level--)
    merged[level] = tf.add(levels[level], upsample(merged[level + 1]));
  return merged;
}

/** Each cell predicts the logits of its four quarters, which keeps corners sharper than interpolation alone. */
export function applyHead(weights: Weights, x: tf.Tensor4D, { width, outputs }: DecoderSize): tf.Tensor4D {
  const fused = conv(weights, 'decoder.fuse', x, { channels: width, size: 3, relu: true, gain: 0.5 });
  return depthToSpace(conv(weights, 'head', fused, { channels: 4 * outputs, size: 1, gain: 0.1 }), 2);
}

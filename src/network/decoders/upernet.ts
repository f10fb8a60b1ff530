import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../layers/convolution.ts';
import { averageTaps, bilinearTaps, resample } from '../layers/resample.ts';
import type { Weights } from '../weights.ts';
import { applyHead, applyLaterals, type DecoderSize, mergeTopDown } from './parts.ts';

const POOLED_SIZES = [1, 2, 3, 6];

/** Pyramid pooling on the coarsest level, then a feature pyramid whose levels are fused. */
export function upernet(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const channels = size.width;
  const context = applyPyramidPooling(weights, levels[levels.length - 1], channels);
  const pyramid = mergeTopDown([...applyLaterals(weights, levels.slice(0, -1), channels), context]);
  // A 1 × 1 convolution of the concatenated levels is a sum of one per level, and each can run before upsampling.
  const terms = pyramid.map((x, level) => {
    const mixed = x === context ? x : conv(weights, `decoder.mix.${level}`, x, { channels, size: 3, relu: true });
    return conv(weights, `decoder.share.${level}`, mixed, { channels, size: 1, gain: 0.5 });
  });
  return applyHead(weights, tf.relu(mergeTopDown(terms)[0]), size);
}

function applyPyramidPooling(weights: Weights, x: tf.Tensor4D, channels: number): tf.Tensor4D {
  const [, height, width] = x.shape;
  const pooled = POOLED_SIZES.map((pooledSize) => {
    const cells = resample(x, pooledSize, pooledSize, averageTaps);
    return resample(
      conv(weights, `decoder.pool.${pooledSize}`, cells, { channels, size: 1, relu: true }),
      height,
      width,
      bilinearTaps,
    );
  });
  return conv(weights, 'decoder.context', tf.concat([x, ...pooled], 3), { channels, size: 3, relu: true });
}

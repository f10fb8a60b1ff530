import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../../layers/convolution.ts';
import { depthToSpace, spaceToDepth } from '../../layers/resample.ts';
import type { Weights } from '../../weights.ts';
import { applyHead, type DecoderSize } from '../parts.ts';

/** SegNet unpools, so it uses only the positions of the maxima of the finer levels. */
export function segnet(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const finest = levels.reduceRight((coarser, finer, level) => {
    const channels = Math.min(size.width, finer.shape[3]);
    const x = conv(weights, `decoder.mix.${level}`, coarser, { channels, size: 3, relu: true });
    const mask = computeMaxPoolMask(tf.slice(finer, 0, [-1, -1, -1, channels]));
    return depthToSpace(tf.mul(tf.concat([x, x, x, x], 3), mask), 2);
  });
  return applyHead(weights, finest, size);
}

/** The encoders downsample by strides and keep no pooling indices, so this is the mask of a 2 × 2 max pooling. */
function computeMaxPoolMask(features: tf.Tensor4D): tf.Tensor4D {
  return tf.customGrad((x) => {
    const maxima = tf.maxPool(x as tf.Tensor4D, 2, 2, 'valid');
    const isMaximum = tf.equal(spaceToDepth(x as tf.Tensor4D, 2), tf.concat([maxima, maxima, maxima, maxima], 3));
    return { value: tf.cast(isMaximum, 'float32') as tf.Tensor4D, gradFunc: () => tf.zeros(features.shape) };
  })(features);
}

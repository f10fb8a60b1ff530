import * as tf from '@tensorflow/tfjs-core';
import { squeezeAndExcite } from '../attention/squeeze-excite.ts';
import { conv } from '../layers/convolution.ts';
import { excite, globalAveragePool } from '../layers/gates.ts';
import type { Weights } from '../weights.ts';
import { applyHead, applyLaterals, type DecoderSize, mergeTopDown } from './parts.ts';

const DILATIONS = [1, 2, 4];

/** The dynamic feature pyramid: gated passes down and up, dilations mixed by content, and a learnt sum of the levels. */
export function dfpn(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const applyGates = (pass: string, pyramid: tf.Tensor4D[]) =>
    pyramid.map((x, level) => squeezeAndExcite(weights, `decoder.${pass}.${level}`, x));
  const pyramid = applyGates('up', mergeTopDown(applyGates('down', applyLaterals(weights, levels, size.width))));
  for (let level = 1; level < pyramid.length; level++) {
    const finer = conv(weights, `decoder.halve.${level}`, pyramid[level - 1], {
      channels: size.width,
      size: 3,
      stride: 2,
      gain: 0.5,
    });
    pyramid[level] = tf.add(pyramid[level], finer);
  }
  const mixWeights = weights.derive('decoder.levels', () =>
    tf.split(tf.softmax(weights.get('decoder.levels', { shape: [levels.length] })), levels.length),
  );
  const mixed = pyramid.map((x, level) =>
    tf.mul<tf.Tensor4D>(mixDilations(weights, `decoder.mix.${level}`, x), mixWeights[level]),
  );
  return applyHead(weights, mergeTopDown(mixed)[0], size);
}

function mixDilations(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  const mixWeights = tf.split(
    tf.softmax(excite(weights, name, globalAveragePool(x), DILATIONS.length)),
    DILATIONS.length,
    3,
  );
  return DILATIONS.reduce((sum, dilation, i) => {
    const branch = conv(weights, `${name}.dilated${dilation}`, x, {
      channels: x.shape[3],
      size: 3,
      dilation,
      relu: true,
    });
    return tf.add(sum, tf.mul(branch, mixWeights[i]));
  }, x);
}

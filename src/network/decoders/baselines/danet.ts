import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../../layers/convolution.ts';
import { matMul } from '../../layers/matmul.ts';
import type { Weights } from '../../weights.ts';
import { applyHead, applyLaterals, type DecoderSize, mergeTopDown } from '../parts.ts';

/** DANet: position and channel attention. The two coarsest levels replace a dilated backbone. */
export function danet(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const [x] = mergeTopDown(applyLaterals(weights, levels.slice(2), size.width));
  const flattenPositions = (map: tf.Tensor4D) => tf.reshape(map, [x.shape[0], -1, map.shape[3]]);
  const [queries, keys, values] = [size.width / 8, size.width / 8, size.width].map((channels, i) =>
    flattenPositions(conv(weights, `decoder.places.${i}`, x, { channels, size: 1, gain: 0.5 })),
  );
  const byPosition = matMul(tf.softmax(matMul(queries, keys, false, true)), values);
  // The mean over positions makes the attention independent of the tile size.
  const affinity = tf.div(matMul(flattenPositions(x), flattenPositions(x), true), x.shape[1] * x.shape[2]);
  const byChannel = matMul(flattenPositions(x), tf.softmax(affinity), false, true);
  const gains = weights.derive('decoder.gains', () => tf.split(weights.get('decoder.gains', { shape: [2] }), 2));
  const [first, second] = [byPosition, byChannel].map((attended, i) => {
    const residual = tf.add<tf.Tensor4D>(x, tf.mul(tf.reshape(attended, x.shape), gains[i]));
    return conv(weights, `decoder.mix.${i}`, residual, { channels: size.width, size: 3, relu: true });
  });
  return applyHead(weights, tf.add(first, second), size);
}

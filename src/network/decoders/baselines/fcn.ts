import type * as tf from '@tensorflow/tfjs-core';
import { conv } from '../../layers/convolution.ts';
import type { Weights } from '../../weights.ts';
import { type DecoderSize, mergeTopDown } from '../parts.ts';

/** FCN-8s: the three coarsest levels each score the classes, and the scores are added. */
export function fcn(weights: Weights, levels: readonly tf.Tensor4D[], { width, outputs }: DecoderSize): tf.Tensor4D {
  const deepest = conv(weights, 'decoder.deepest', levels[3], { channels: width, size: 3, relu: true });
  const scores = [levels[1], levels[2], deepest].map((x, i) =>
    conv(weights, `decoder.score.${i}`, x, { channels: outputs, size: 1, gain: 0.1 }),
  );
  return mergeTopDown(scores)[0];
}

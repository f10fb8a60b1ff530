import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../../layers/convolution.ts';
import type { Weights } from '../../weights.ts';
import { type DecoderSize, mergeTopDown } from '../parts.ts';

/** SegFormer's decoder. Its linear layer for each level and the one that fuses them are one layer here. */
export function allMlp(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const terms = levels.map((x, level) =>
    conv(weights, `decoder.share.${level}`, x, { channels: size.width, size: 1, gain: 0.5 }),
  );
  return conv(weights, 'head', tf.relu(mergeTopDown(terms)[0]), { channels: size.outputs, size: 1, gain: 0.1 });
}

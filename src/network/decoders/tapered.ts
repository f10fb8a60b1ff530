import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../layers/convolution.ts';
import { upsample } from '../layers/resample.ts';
import type { Weights } from '../weights.ts';
import type { DecoderSize } from './parts.ts';

/** Each level's fraction of the decoder's width, from fine to coarse. */
const TAPER = [1 / 8, 3 / 8, 3 / 4, 1];

/** A top-down feature pyramid that narrows as it gets finer, where pixels are many. */
export function taperedFpn(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const widths = TAPER.map((fraction) => fraction * size.width);
  let coarser: tf.Tensor4D | undefined;
  for (let level = levels.length - 1; level >= 0; level--) {
    const name = `decoder.${level}`;
    // The encoder's features exceed the unit variance that the default initialisation assumes.
    const lateral = conv(weights, `${name}.lateral`, levels[level], { channels: widths[level], size: 1, gain: 0.5 });
    const merged = tf.relu(coarser ? tf.add<tf.Tensor4D>(lateral, upsample(coarser)) : lateral);
    coarser =
      level > 0
        ? conv(weights, `${name}.mix`, merged, { channels: widths[level - 1], size: 3 })
        : conv(weights, 'head', merged, { channels: size.outputs, size: 3, gain: 0.1 });
  }
  return coarser as tf.Tensor4D;
}

import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../../layers/convolution.ts';
import { upsample } from '../../layers/resample.ts';
import type { Weights } from '../../weights.ts';
import { applyHead, type DecoderSize } from '../parts.ts';

/** U-Net: each upsampling step concatenates the encoder's level of that size, and convolves twice. */
export function unet(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const options = { channels: size.width, size: 3, relu: true };
  const finest = levels.reduceRight((coarser, skip, level) => {
    const joined = conv(weights, `decoder.join.${level}`, tf.concat([upsample(coarser), skip], 3), options);
    return conv(weights, `decoder.mix.${level}`, joined, options);
  });
  return applyHead(weights, finest, size);
}

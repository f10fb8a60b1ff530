import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../../layers/convolution.ts';
import { globalAveragePool } from '../../layers/gates.ts';
import { upsample } from '../../layers/resample.ts';
import type { Weights } from '../../weights.ts';
import { applyHead, applyLaterals, type DecoderSize, mergeTopDown } from '../parts.ts';

const DILATIONS = [6, 12, 18];

/** DeepLabv3+: atrous pyramid pooling, joined to the finest level. The two coarsest replace a dilated backbone. */
export function deeplab(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  const pointwise = { channels: size.width, size: 1, relu: true };
  const [x] = mergeTopDown(applyLaterals(weights, levels.slice(2), size.width));
  const branches = [
    conv(weights, 'decoder.point', x, pointwise),
    ...DILATIONS.map((dilation) => conv(weights, `decoder.dilated${dilation}`, x, { ...pointwise, size: 3, dilation })),
    tf.add<tf.Tensor4D>(tf.zeros(x.shape), conv(weights, 'decoder.whole', globalAveragePool(x), pointwise)),
  ];
  const context = conv(weights, 'decoder.context', tf.concat(branches, 3), pointwise);
  const detail = conv(weights, 'decoder.detail', levels[0], { ...pointwise, channels: size.width / 4 });
  const joined = tf.concat([upsample(upsample(context)), detail], 3);
  return applyHead(weights, conv(weights, 'decoder.mix', joined, { ...pointwise, size: 3 }), size);
}

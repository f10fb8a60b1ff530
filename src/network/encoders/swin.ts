import * as tf from '@tensorflow/tfjs-core';
import { spaceToDepth } from '../layers/resample.ts';
import { embedPatches, feedForward, layerNorm, linear, selfAttention, standardise } from '../layers/transformer.ts';
import type { Weights } from '../weights.ts';
import type { Encoder } from './encoder.ts';
import { createRelativePositionMatrix, createWindowPartition, WINDOW } from './swin-windows.ts';

const [PATCH, CHANNELS, HEAD_CHANNELS] = [4, 96, 32];
const DEPTHS = [2, 2, 6, 2];

export const swinTiny: Encoder = {
  pretrained: 'timm/swin_tiny_patch4_window7_224.ms_in1k',
  learningRateFactor: 0.1,
  getStage: (layer) => layer,
  encode: (weights, images) => computeStageMaps(weights, images).map((map) => standardise(map)),
};

export function computeStageMaps(weights: Weights, images: tf.Tensor4D): tf.Tensor4D[] {
  let x = layerNorm(weights, 'patch_embed.norm', embedPatches(weights, images, PATCH, CHANNELS));
  return DEPTHS.map((depth, stage) => {
    if (stage > 0) x = mergePatches(weights, `layers.${stage}.downsample`, x);
    for (let i = 0; i < depth; i++) x = tf.tidy(() => block(weights, `layers.${stage}.blocks.${i}`, x, i % 2 === 1));
    return x;
  });
}

function mergePatches(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  // Swin takes a block's four pixels column by column.
  const [topLeft, topRight, bottomLeft, bottomRight] = tf.split(spaceToDepth(x, 2), 4, 3);
  const merged = tf.concat([topLeft, bottomLeft, topRight, bottomRight], 3) as tf.Tensor4D;
  return linear(weights, `${name}.reduction`, layerNorm(weights, `${name}.norm`, merged), 2 * x.shape[3], false);
}

function block(weights: Weights, name: string, input: tf.Tensor4D, isShifted: boolean): tf.Tensor4D {
  const [, height, width, channels] = input.shape;
  const heads = channels / HEAD_CHANNELS;
  const windows = createWindowPartition(height, width, isShifted);
  const [positionBias] = weights.derive(name, () => {
    const table = weights.get(`${name}.attn.relative_position_bias_table`, { shape: [heads, (2 * WINDOW - 1) ** 2] });
    return [tf.matMul(table, createRelativePositionMatrix())];
  });
  const bias = windows.mask ? tf.add(windows.mask, positionBias) : positionBias;
  const tokens = windows.split(layerNorm(weights, `${name}.norm1`, input));
  const x = tf.add<tf.Tensor4D>(input, windows.join(selfAttention(weights, `${name}.attn`, tokens, heads, bias)));
  return tf.add(x, feedForward(weights, `${name}.mlp`, layerNorm(weights, `${name}.norm2`, x)));
}

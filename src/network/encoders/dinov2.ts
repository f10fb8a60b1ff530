import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../layers/convolution.ts';
import { bicubicTaps, depthToSpace, resample } from '../layers/resample.ts';
import { embedPatches, feedForward, layerNorm, selfAttention, standardise } from '../layers/transformer.ts';
import type { Weights } from '../weights.ts';
import { type Encoder, STAGE_COUNT } from './encoder.ts';

const [PATCH, CHANNELS, HEADS, BLOCKS_PER_STAGE, EPSILON] = [14, 384, 6, 3, 1e-6];
/** The side length of the pretrained position embedding. */
const POSITIONS = 37;
/** Images are resized by 14/16 first, so that the tokens lie on the stride-16 grid of a feature pyramid. */
const STRIDE = 16;

/** DINOv2-S, a self-supervised vision transformer. */
export const dinov2: Encoder = {
  pretrained: 'facebook/dinov2-small',
  learningRateFactor: 0.04,
  getStage: (block) => Math.floor(block / BLOCKS_PER_STAGE),
  encode(weights, images) {
    const [rows, columns] = [images.shape[1] / STRIDE, images.shape[2] / STRIDE];
    const resized = tf.image.resizeBilinear(images, [rows * PATCH, columns * PATCH], false, true);
    return computeTokenMaps(weights, resized).map((map) => standardise(map, EPSILON));
  },
  toPyramid,
};

/** The patch tokens after every third block. */
export function computeTokenMaps(weights: Weights, images: tf.Tensor4D): tf.Tensor4D[] {
  const patches = embedPatches(weights, images, PATCH, CHANNELS);
  const [batch, rows, columns] = patches.shape;
  const [classToken, positions] = weights.derive(`positions.${rows}x${columns}`, () => {
    const learnt = weights.get('pos_embed', {
      shape: [1, 1 + POSITIONS ** 2, CHANNELS],
      deviation: 0.02,
      frozen: true,
    });
    const [first, grid] = tf.split(learnt, [1, -1], 1);
    return [
      tf.add(weights.get('cls_token', { shape: [1, 1, CHANNELS], frozen: true }), first),
      resample(tf.reshape(grid, [1, POSITIONS, POSITIONS, CHANNELS]), rows, columns, bicubicTaps),
    ];
  });
  const embedded = tf.reshape(tf.add(patches, positions), [batch, -1, CHANNELS]);
  let x = tf.concat([tf.tile(classToken, [batch, 1, 1]), embedded], 1) as tf.Tensor3D;
  return Array.from({ length: STAGE_COUNT }, (_, stage) => {
    for (let i = 0; i < BLOCKS_PER_STAGE; i++)
      x = tf.tidy(() => block(weights, `blocks.${stage * BLOCKS_PER_STAGE + i}`, x));
    return tf.reshape(tf.split(x, [1, -1], 1)[1], patches.shape);
  });
}

function block(weights: Weights, name: string, input: tf.Tensor3D): tf.Tensor3D {
  const [attentionScale, mlpScale] = weights.derive(name, () =>
    ['ls1', 'ls2'].map((part) => weights.get(`${name}.${part}.gamma`, { shape: [CHANNELS], mean: 1 })),
  );
  const attended = selfAttention(weights, `${name}.attn`, layerNorm(weights, `${name}.norm1`, input, EPSILON), HEADS);
  const x = tf.add<tf.Tensor3D>(input, tf.mul(attended, attentionScale));
  return tf.add(
    x,
    tf.mul(feedForward(weights, `${name}.mlp`, layerNorm(weights, `${name}.norm2`, x, EPSILON)), mlpScale),
  );
}

/** Tokens are too coarse to locate edges, so convolutions of the image are concatenated to the finer levels. */
function toPyramid(weights: Weights, maps: readonly tf.Tensor4D[], images: tf.Tensor4D): tf.Tensor4D[] {
  const downsample = (name: string, x: tf.Tensor4D, channels: number) =>
    conv(weights, `neck.${name}`, x, { channels, size: 3, stride: 2, relu: true });
  const tokens = conv(weights, 'neck.tokens', tf.concat([...maps], 3), { channels: 256, size: 1, relu: true });
  const upsampleTokens = (factor: number, channels: number) =>
    depthToSpace(
      conv(weights, `neck.spread${factor}`, tokens, { channels: factor * factor * channels, size: 1, relu: true }),
      factor,
    );
  const detail4 = downsample('detail4', downsample('detail2', images, 16), 32);
  const detail8 = downsample('detail8', detail4, 48);
  return [
    tf.concat([detail4, upsampleTokens(4, 16)], 3),
    tf.concat([detail8, upsampleTokens(2, 64)], 3),
    tokens,
    downsample('coarse', tokens, 96),
  ];
}

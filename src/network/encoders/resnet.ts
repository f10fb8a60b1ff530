import * as tf from '@tensorflow/tfjs-core';
import { normalisedConv, padSymmetrically } from '../layers/convolution.ts';
import type { Weights } from '../weights.ts';
import type { Encoder } from './encoder.ts';

export const resnet18: Encoder = {
  pretrained: 'timm/resnet18.a1_in1k',
  learningRateFactor: 1,
  encode: (weights, images) => applyStemAndLayers(weights, images, 4).slice(1),
  getStage: (layer) => layer - 1,
};

/** The stem and three layers, whose receptive field is 200 pixels. The fourth would hold three quarters of the weights. */
export const shallowResnet18: Encoder = {
  ...resnet18,
  encode: (weights, images) => applyStemAndLayers(weights, images, 3),
  getStage: (layer) => layer,
};

/** `shallowResnet18`, with a pooling of the last layer in place of a fourth. */
export const lightResnet18: Encoder = {
  ...shallowResnet18,
  encode: (weights, images) => applyStemAndLayers(weights, images, 3).slice(1),
  toPyramid: (_, levels) => [...levels, tf.maxPool(levels[levels.length - 1], 2, 2, 'valid')],
};

/** The stem's features at stride 2, then each layer's at 4, 8, 16 and 32. */
function applyStemAndLayers(weights: Weights, image: tf.Tensor4D, count: number): tf.Tensor4D[] {
  const stem = normalisedConv(weights, 'conv1', 'bn1', image, { channels: 64, size: 7, stride: 2, relu: true });
  // Values are non-negative after the ReLU, so zero padding does not change the maximum.
  let x = tf.maxPool(padSymmetrically(stem, 3), 3, 2, 'valid');
  const features = [stem];
  for (let layer = 1; layer <= count; layer++) {
    x = basicBlock(weights, `layer${layer}.0`, x, 32 << layer, layer === 1 ? 1 : 2);
    x = basicBlock(weights, `layer${layer}.1`, x, 32 << layer, 1);
    features.push(x);
  }
  return features;
}

function basicBlock(weights: Weights, name: string, x: tf.Tensor4D, channels: number, stride: number): tf.Tensor4D {
  const hidden = normalisedConv(weights, `${name}.conv1`, `${name}.bn1`, x, { channels, size: 3, stride, relu: true });
  const residual = normalisedConv(weights, `${name}.conv2`, `${name}.bn2`, hidden, { channels, size: 3 });
  const shortcut =
    stride === 1
      ? x
      : normalisedConv(weights, `${name}.downsample.0`, `${name}.downsample.1`, x, { channels, size: 1, stride });
  return tf.relu(tf.add<tf.Tensor4D>(residual, shortcut));
}

import * as tf from '@tensorflow/tfjs-core';
import type { Model } from './model-file.ts';
import { buildNetwork, computeProbabilities } from './network.ts';
import type { TensorFunction } from './runtime/tensor-function.ts';
import { getOutputChannelCount, IMAGENET_DEVIATION, IMAGENET_MEAN, SIZE_MULTIPLE } from './tensors.ts';

/** Resizes RGBA tiles to `size`, and normalises them for a network. `mask` is 0 at transparent pixels, and else 1. */
export function normaliseTiles(tiles: tf.Tensor4D, size: [number, number] = [tiles.shape[1], tiles.shape[2]]) {
  // A resize also moves the traced value to NCHW, where the arithmetic below vectorises.
  const [rgb, alpha] = tf.split(tf.image.resizeBilinear(tiles, size, false, true), [3, 1], 3);
  const mask = tf.sign(alpha);
  const gains = IMAGENET_DEVIATION.map((deviation) => 1 / (255 * deviation));
  const offsets = IMAGENET_MEAN.map((mean) => 255 * mean);
  return { images: tf.mul<tf.Tensor4D>(tf.mul(tf.sub(rgb, offsets), gains), mask), mask };
}

/**
 * From RGBA tiles to probabilities, both from 0 to 255 and [batch, height, width, channels]. A transparent pixel is
 * zero in the network's input and in the output. The network runs at `scale` times the tile's size.
 */
export function createTileFunction({ settings, tensors }: Model, scale = 1): TensorFunction {
  const network = buildNetwork(settings.architecture, getOutputChannelCount(settings.classes));
  const scaleSize = (size: number) => Math.ceil((size * scale) / SIZE_MULTIPLE) * SIZE_MULTIPLE;
  return {
    tensors,
    int8: true,
    uint8Outputs: true,
    compute(weights, input) {
      const tiles = input as tf.Tensor4D;
      const [, height, width] = tiles.shape;
      const { images, mask } = normaliseTiles(tiles, [scaleSize(height), scaleSize(width)]);
      const probabilities = computeProbabilities(network, weights, images);
      return [tf.mul(tf.add(tf.mul(probabilities, 255), 0.5), mask)];
    },
  };
}

import * as tf from '@tensorflow/tfjs-core';
import { padSymmetrically } from '../network/layers/convolution.ts';

// Only native TensorFlow has fast kernels for these gradients. Elsewhere they are run as forward convolutions.

export interface ConvAttributes {
  readonly strides: number;
  readonly dilations: number;
  /** It is `same` with a stride of 1. With a stride of 2, the input has been padded already. */
  readonly pad: 'same' | 'valid';
  readonly activation: 'relu' | 'linear';
}

type Gradient = (x: tf.Tensor4D, filter: tf.Tensor4D, dy: tf.Tensor4D, conv: ConvAttributes) => tf.Tensor;

const isNative = () => tf.getBackend() === 'tensorflow';

export const computeInputGradient: Gradient = (x, filter, dy, { strides, dilations, pad }) => {
  if (isNative() && dilations === 1) return tf.conv2dTranspose(dy, filter, x.shape, strides, pad);
  return tf.conv2d(
    dilateGradient(x, filter, dy, strides),
    tf.transpose(rotateFilter(filter), [0, 1, 3, 2]),
    1,
    pad,
    'NHWC',
    dilations,
  );
};

export const computeFilterGradient: Gradient = (input, filter, outputGradient, { strides, dilations, pad }) => {
  const [x, dy] = [input, outputGradient].map((tensor) => stackDilationGrids(tensor, dilations));
  if (isNative()) {
    const attributes = { strides, pad, dataFormat: 'NHWC', filterShape: filter.shape };
    return tf.engine().runKernel<tf.Tensor>(tf.Conv2DBackpropFilter, { x, dy }, attributes);
  }
  // With batch and channels swapped, the output's gradient is a filter that slides over the input.
  const [size] = filter.shape;
  const images = tf.transpose(pad === 'same' ? padSymmetrically(x, size) : x, [3, 1, 2, 0]);
  const correlation = tf.conv2d(images, tf.transpose(dy, [1, 2, 0, 3]), 1, 'valid', 'NHWC', strides);
  return tf.transpose(tf.slice(correlation, [0, 0, 0, 0], [-1, size, size, -1]), [1, 2, 0, 3]);
};

/** Rotates by 180°. It copies whole taps, where WebAssembly's `reverse` copies element by element. */
function rotateFilter(filter: tf.Tensor4D): tf.Tensor4D {
  const tapCount = filter.shape[0] * filter.shape[1];
  return tf.reshape(tf.concat(tf.split(tf.reshape(filter, [tapCount, -1]), tapCount).toReversed()), filter.shape);
}

/** A dilated convolution is a plain one on each of the grids of every nth pixel. This stacks them as a batch. */
function stackDilationGrids(x: tf.Tensor4D, step: number): tf.Tensor4D {
  const padding = (side: number) => [0, (step - (side % step)) % step];
  return step === 1 ? x : tf.spaceToBatchND(x, [step, step], [padding(x.shape[1]), padding(x.shape[2])]);
}

/** Puts a strided convolution's gradient on its input's grid, with zeros between, and padding for the flipped filter. */
function dilateGradient(x: tf.Tensor4D, filter: tf.Tensor4D, dy: tf.Tensor4D, stride: number): tf.Tensor4D {
  if (stride === 1) return dy;
  const [batch, height, width, channels] = dy.shape;
  const appendZeros = (rows: tf.Tensor) => tf.concat([rows, ...Array(stride - 1).fill(tf.zerosLike(rows))], 1);
  const widened = appendZeros(tf.reshape(dy, [-1, channels]));
  const dilated = tf.reshape<tf.Rank.R4>(appendZeros(tf.reshape(widened, [batch * height, -1])), [
    batch,
    height * stride,
    width * stride,
    channels,
  ]);
  const getPadding = (axis: 1 | 2): [number, number] => [filter.shape[0] - 1, x.shape[axis] - dilated.shape[axis]];
  return tf.pad(dilated, [[0, 0], getPadding(1), getPadding(2), [0, 0]]);
}

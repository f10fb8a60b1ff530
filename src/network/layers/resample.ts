import * as tf from '@tensorflow/tfjs-core';

/** The weights of one input pixel in its four nearest output pixels, along one axis. */
const TRIANGLE_KERNEL = [0.25, 0.75, 0.75, 0.25];

/** Doubles the size, as PyTorch's bilinear upsampling does. TensorFlow.js's own gradient ignores half-pixel centres. */
export function upsample(input: tf.Tensor4D): tf.Tensor4D {
  const [, height, width, channels] = input.shape;
  const gradFunc = (dy: tf.Tensor4D) => {
    const taps = TRIANGLE_KERNEL.flatMap((down) => TRIANGLE_KERNEL.map((across) => down * across));
    const filter = tf.tile(tf.tensor4d(taps, [4, 4, 1, 1]), [1, 1, channels, 1]);
    // At the border the input was clamped, so the outermost gradient counts twice.
    const padding: [number, number] = [1, 1];
    return tf.depthwiseConv2d(tf.mirrorPad(dy, [[0, 0], padding, padding, [0, 0]], 'symmetric'), filter, 2, 'valid');
  };
  return tf.customGrad((x) => ({
    value: tf.image.resizeBilinear(x as tf.Tensor4D, [height * 2, width * 2], false, true),
    gradFunc,
  }))(input);
}

/** The input pixels and weights that make up output pixel `index`, along one axis. */
export type Taps = (index: number, from: number, to: number) => (readonly [pixel: number, weight: number])[];

/** PyTorch's adaptive average pooling. */
export const averageTaps: Taps = (index, from, to) => {
  const [start, end] = [Math.floor((index * from) / to), Math.ceil(((index + 1) * from) / to)];
  return Array.from({ length: end - start }, (_, i) => [start + i, 1 / (end - start)]);
};

const createInterpolationTaps =
  (offsets: number[], kernel: (distance: number) => number): Taps =>
  (index, from, to) => {
    const centre = ((index + 0.5) * from) / to - 0.5;
    return offsets
      .map((offset) => Math.floor(centre) + offset)
      .map((pixel) => [Math.max(0, Math.min(from - 1, pixel)), kernel(Math.abs(pixel - centre))]);
  };

export const bilinearTaps = createInterpolationTaps([0, 1], (distance) => 1 - distance);

/** Keys' cubic with a = −0.75, as in PyTorch. */
export const bicubicTaps = createInterpolationTaps([-1, 0, 1, 2], (d) =>
  d <= 1 ? (1.25 * d - 2.25) * d * d + 1 : ((-0.75 * d + 3.75) * d - 6) * d + 3,
);

/** Resizes small maps to any size. It is two matrix products, so its gradient is right on every backend. */
export function resample(x: tf.Tensor4D, height: number, width: number, taps: Taps): tf.Tensor4D {
  const resampleFirstAxis = (input: tf.Tensor, to: number) => {
    const [from, ...rest] = input.shape;
    const matrix = new Float32Array(to * from);
    for (let index = 0; index < to; index++)
      for (const [pixel, weight] of taps(index, from, to)) matrix[index * from + pixel] += weight;
    return tf.reshape(tf.matMul(tf.tensor2d(matrix, [to, from]), tf.reshape(input, [from, -1])), [to, ...rest]);
  };
  const down = resampleFirstAxis(tf.transpose(x, [1, 2, 0, 3]), height);
  return tf.transpose(resampleFirstAxis(tf.transpose(down, [1, 0, 2, 3]), width), [2, 1, 0, 3]) as tf.Tensor4D;
}

/** Each `blockSize` × `blockSize` block becomes one pixel, whose channels are ordered by row, column and channel. */
export function spaceToDepth(x: tf.Tensor4D, blockSize: number): tf.Tensor4D {
  const [batch, height, width, channels] = x.shape;
  const rows = tf.reshape(x, [(batch * height) / blockSize, blockSize, width / blockSize, blockSize * channels]);
  return tf.reshape(tf.transpose(rows, [0, 2, 1, 3]), [
    batch,
    height / blockSize,
    width / blockSize,
    blockSize * blockSize * channels,
  ]);
}

/** The inverse of `spaceToDepth`. TensorFlow.js's own `depthToSpace` has no gradient. */
export function depthToSpace(x: tf.Tensor4D, blockSize: number): tf.Tensor4D {
  const [batch, height, width, channels] = x.shape;
  const rows = tf.reshape(x, [batch * height, width, blockSize, channels / blockSize]);
  return tf.reshape(tf.transpose(rows, [0, 2, 1, 3]), [
    batch,
    height * blockSize,
    width * blockSize,
    channels / blockSize ** 2,
  ]);
}

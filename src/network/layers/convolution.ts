import * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../weights.ts';
import { convolveWinograd, isWinogradFaster } from './winograd.ts';

export interface ConvOptions {
  readonly channels: number;
  readonly size: number;
  readonly stride?: number;
  /** Requires a stride of 1. */
  readonly dilation?: number;
  readonly relu?: boolean;
  /** Scales the initial weights. */
  readonly gain?: number;
}

const NORM_EPSILON = 1e-5;

/** A convolution with a bias. */
export function conv(weights: Weights, name: string, x: tf.Tensor4D, options: ConvOptions): tf.Tensor4D {
  return convolve(weights, name, x, options, () => [
    getFilter(weights, name, x, options),
    weights.get(`${name}.bias`, { shape: [options.channels] }),
  ]);
}

/**
 * A convolution with its batch normalisation folded into the filter. The running statistics stay frozen in training
 * too, because small batches would degrade them.
 */
export function normalisedConv(
  weights: Weights,
  name: string,
  normName: string,
  x: tf.Tensor4D,
  options: ConvOptions,
): tf.Tensor4D {
  return convolve(weights, name, x, options, () => {
    const shape = [options.channels];
    const variance = weights.get(`${normName}.running_var`, { shape, mean: 1, frozen: true });
    const mean = weights.get(`${normName}.running_mean`, { shape, frozen: true });
    const scale = tf.mul(
      weights.get(`${normName}.weight`, { shape, mean: 1 }),
      tf.rsqrt(tf.add(variance, NORM_EPSILON)),
    );
    const shift = tf.sub(weights.get(`${normName}.bias`, { shape }), tf.mul(mean, scale));
    return [tf.mul(getFilter(weights, name, x, options), scale), shift];
  });
}

function getFilter(weights: Weights, name: string, x: tf.Tensor4D, options: ConvOptions) {
  const { size, channels, relu, gain = 1 } = options;
  const inputs = x.shape[3];
  const deviation = gain * Math.sqrt((relu ? 2 : 1) / (size * size * inputs));
  return weights.get(`${name}.weight`, { shape: [size, size, inputs, channels], deviation });
}

/** Pads as PyTorch does. With a stride, TensorFlow's "same" would shift the result by a pixel. */
export function padSymmetrically(x: tf.Tensor4D, size: number): tf.Tensor4D {
  const padding: [number, number] = [size >> 1, size >> 1];
  return size === 1 ? x : tf.pad(x, [[0, 0], padding, padding, [0, 0]]);
}

function convolve(
  weights: Weights,
  name: string,
  x: tf.Tensor4D,
  options: ConvOptions,
  getFilterAndBias: () => [tf.Tensor, tf.Tensor],
): tf.Tensor4D {
  const { size, channels, stride = 1, dilation = 1, relu } = options;
  const [filter, bias] = weights.derive(name, getFilterAndBias);
  if (weights.usesWinograd && size === 3 && stride === 1 && dilation === 1 && isWinogradFaster(x.shape, channels)) {
    const result = convolveWinograd(x, filter, bias);
    return relu ? tf.relu(result) : result;
  }
  // `tf.fused.conv2d` would attach a gradient that is slow and cannot run on wasm, so the kernel is called directly.
  return tf.engine().runKernel(
    tf.FusedConv2D,
    { x: stride === 1 ? x : padSymmetrically(x, size), filter, bias },
    {
      strides: stride,
      pad: stride === 1 ? 'same' : 'valid',
      dataFormat: 'NHWC',
      dilations: dilation,
      activation: relu ? 'relu' : 'linear',
    },
  );
}

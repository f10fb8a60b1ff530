import * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../weights.ts';
import { matMul } from './matmul.ts';
import { spaceToDepth } from './resample.ts';

const INITIAL_DEVIATION = 0.02;

const DEFAULT_EPSILON = 1e-5;

/** Whether the current backend has the fused kernel `name`. Training needs gradients, and so uses none. */
const hasKernel = (name: string) => !tf.engine().isTapeOn() && Boolean(tf.getKernel(name, tf.getBackend()));

const getChannelCount = (x: tf.Tensor) => x.shape[x.rank - 1];

/** Multiplies the last axis by `matrix`, and adds `bias`. */
function project<T extends tf.Tensor>(x: T, matrix: tf.Tensor, bias?: tf.Tensor): T {
  const rows = tf.reshape(x, [-1, getChannelCount(x)]);
  const shape = [...x.shape.slice(0, -1), getChannelCount(matrix)];
  if (bias && hasKernel(tf._FusedMatMul)) return tf.reshape(tf.fused.matMul({ a: rows, b: matrix, bias }), shape) as T;
  const product = tf.matMul(rows, matrix);
  return tf.reshape(bias ? tf.add(product, bias) : product, shape) as T;
}

export function linear<T extends tf.Tensor>(weights: Weights, name: string, x: T, channels: number, hasBias = true): T {
  const [matrix, bias] = weights.derive(name, () => [
    weights.get(`${name}.weight`, { shape: [getChannelCount(x), channels], deviation: INITIAL_DEVIATION }),
    ...(hasBias ? [weights.get(`${name}.bias`, { shape: [channels] })] : []),
  ]);
  return project(x, matrix, bias);
}

/** One token for each square of `patchSize` pixels. */
export function embedPatches(weights: Weights, images: tf.Tensor4D, patchSize: number, channels: number): tf.Tensor4D {
  const name = 'patch_embed.proj';
  const [matrix, bias] = weights.derive(name, () => {
    const filter = weights.get(`${name}.weight`, {
      shape: [patchSize, patchSize, 3, channels],
      deviation: INITIAL_DEVIATION,
    });
    return [tf.reshape(filter, [-1, channels]), weights.get(`${name}.bias`, { shape: [channels] })];
  });
  return project(spaceToDepth(images, patchSize), matrix, bias);
}

/** Gives each token's channels a mean of 0 and a variance of 1. */
export function standardise<T extends tf.Tensor>(input: T, epsilon = DEFAULT_EPSILON): T {
  if (hasKernel('LayerNorm')) return tf.engine().runKernel('LayerNorm', { x: input }, { epsilon });
  const mean = (x: tf.Tensor) => tf.mean(x, -1, true);
  return tf.customGrad((x, save) => {
    const centred = tf.sub(x as T, mean(x as T));
    const scale = tf.rsqrt(tf.add(mean(tf.mul(centred, centred)), epsilon));
    const value = tf.mul<T>(centred, scale);
    (save as tf.GradSaveFunc)([value, scale]);
    return {
      value,
      gradFunc: (dy, [y, scale]) => tf.mul(tf.sub(tf.sub(dy, mean(dy)), tf.mul(y, mean(tf.mul(dy, y)))), scale),
    };
  })(input) as T;
}

export function layerNorm<T extends tf.Tensor>(weights: Weights, name: string, x: T, epsilon = DEFAULT_EPSILON): T {
  const shape = [getChannelCount(x)];
  const [gain, bias] = weights.derive(name, () => [
    weights.get(`${name}.weight`, { shape, mean: 1 }),
    weights.get(`${name}.bias`, { shape }),
  ]);
  if (hasKernel('LayerNorm')) return tf.engine().runKernel('LayerNorm', { x, gain, bias }, { epsilon });
  return tf.add(tf.mul(standardise(x, epsilon), gain), bias);
}

/** x Φ(x), whose slope is Φ(x) + x φ(x). */
export function gelu<T extends tf.Tensor>(input: T): T {
  if (hasKernel('Gelu')) return tf.engine().runKernel('Gelu', { x: input });
  return tf.customGrad((x, save) => {
    const cdf = tf.add(tf.mul(tf.erf(tf.mul(x as T, Math.SQRT1_2)), 0.5), 0.5);
    (save as tf.GradSaveFunc)([x as T, cdf]);
    return {
      value: tf.mul<T>(x as T, cdf),
      gradFunc(dy, [x, cdf]) {
        const density = tf.mul(tf.exp(tf.mul(tf.square(x), -0.5)), 1 / Math.sqrt(2 * Math.PI));
        return tf.mul(dy, tf.add(cdf, tf.mul(x, density)));
      },
    };
  })(input) as T;
}

export function feedForward<T extends tf.Tensor>(weights: Weights, name: string, x: T): T {
  const hidden = gelu(linear(weights, `${name}.fc1`, x, 4 * getChannelCount(x)));
  return linear(weights, `${name}.fc2`, hidden, getChannelCount(x));
}

/** Multi-head attention within each group of [groups, tokens, channels]. `bias` is added to the scores of all groups. */
export function selfAttention(
  weights: Weights,
  name: string,
  x: tf.Tensor3D,
  heads: number,
  bias?: tf.Tensor,
): tf.Tensor3D {
  const [groups, tokens, channels] = x.shape;
  const depth = channels / heads;
  const qkv = tf.reshape(linear(weights, `${name}.qkv`, x, 3 * channels), [groups, tokens, 3 * heads, depth]);
  const [queries, keys, values] = tf
    .split(tf.transpose(qkv, [0, 2, 1, 3]), 3, 1)
    .map((part) => tf.reshape(part, [groups * heads, tokens, depth]));
  let scores = matMul(tf.mul(queries, depth ** -0.5), keys, false, true);
  if (bias) {
    scores = tf.reshape(tf.add(tf.reshape(scores, [-1, bias.size]), tf.reshape(bias, [1, -1])), scores.shape);
  }
  const attended = tf.reshape(matMul(tf.softmax(scores), values), [groups, heads, tokens, depth]);
  const joined = tf.reshape<tf.Rank.R3>(tf.transpose(attended, [0, 2, 1, 3]), x.shape);
  return linear(weights, `${name}.proj`, joined, channels);
}

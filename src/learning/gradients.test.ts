import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { cbam } from '../network/attention/cbam.ts';
import { multiScaleHybridAttention } from '../network/attention/mha.ts';
import { dfpn } from '../network/decoders/dfpn.ts';
import { upernet } from '../network/decoders/upernet.ts';
import { createWindowPartition } from '../network/encoders/swin-windows.ts';
import { conv } from '../network/layers/convolution.ts';
import { globalAveragePool } from '../network/layers/gates.ts';
import { matMul } from '../network/layers/matmul.ts';
import { averageTaps, bicubicTaps, depthToSpace, resample, upsample } from '../network/layers/resample.ts';
import { gelu, selfAttention, standardise } from '../network/layers/transformer.ts';
import { startPortableBackend } from './backend.ts';
import { createTrainableWeights } from './trainable-weights.ts';

beforeAll(() => startPortableBackend());

const real = (shape, seed) => tf.randomUniform(shape, -3, 3, 'float32', seed);
const whole = (shape, seed) => tf.round(real(shape, seed));

const probing = (f, inputs) => {
  const probe = whole(f(...inputs).shape, 9);
  return (...values) => tf.sum(tf.mul(f(...values), probe));
};

/** On whole numbers, a step of an eighth is exact in float32 and crosses no ReLU's kink at a half. */
function expectExactGradients(f, ...inputs) {
  const scalar = probing(f, inputs);
  const start = scalar(...inputs).arraySync();
  tf.grads(scalar)(inputs).forEach((gradient, i) => {
    const values = inputs[i].dataSync();
    const slopeAt = (value, at) =>
      tf.tidy(() => {
        const stepped = tf.tensor(values.with(at, value + 1 / 8), gradient.shape);
        return (scalar(...inputs.with(i, stepped)).arraySync() - start) * 8;
      });
    expect([...gradient.dataSync()]).toEqual([...values].map((value, at) => expect.closeTo(slopeAt(value, at), 3)));
  });
}

/** By central differences, along the gradient itself and along a random direction. */
function expectCloseGradients(f, ...inputs) {
  const scalar = probing(f, inputs);
  tf.grads(scalar)(inputs).forEach((gradient, i) => {
    const size = tf.norm(gradient).arraySync();
    for (const direction of [gradient, real(gradient.shape, 5)].map((along) => tf.div(along, tf.norm(along)))) {
      const at = (step) => scalar(...inputs.with(i, tf.add(inputs[i], tf.mul(direction, step)))).arraySync();
      const slope = (at(0.02) - at(-0.02)) / 0.04;
      expect(Math.abs(slope - tf.sum(tf.mul(gradient, direction)).arraySync())).toBeLessThan(0.02 * size);
    }
  });
}

test.each([
  { size: 3, relu: true },
  { size: 1 },
  { size: 3, stride: 2, relu: true },
  { size: 1, stride: 2 },
  { size: 7, stride: 2 },
  { size: 3, dilation: 2, relu: true },
  { size: 3, dilation: 4 },
])('of a convolution with %o', (options) => {
  const channels = 4;
  const layer = (x, filter, bias) => conv({ derive: () => [filter, bias] }, 'layer', x, { ...options, channels });
  const filter = whole([options.size, options.size, 3, channels], 2);
  expectExactGradients(layer, whole([2, 8, 6, 3], 1), filter, tf.add(whole([channels], 3), 0.5));
});

test.each([
  ['upsampling', upsample],
  ['adaptive pooling', (x) => resample(x, 3, 6, averageTaps)],
  ['bicubic resizing', (x) => resample(x, 2, 3, bicubicTaps)],
  ['unfolding', (x) => depthToSpace(x, 2)],
  ['global pooling', globalAveragePool],
  ['shifted windows', (x) => createWindowPartition(8, 9, true).split(x)],
  [
    'joined windows',
    (x) =>
      createWindowPartition(8, 9, true).join(tf.tile(tf.slice(tf.reshape(x, [1, -1, 4]), 0, [1, 49, 4]), [4, 1, 1])),
  ],
])('of %s', (_, f) => expectCloseGradients(f, real([2, 8, 9, 4], 1)));

test.each([
  [false, false],
  [true, false],
  [false, true],
  [true, true],
])('of a product, transposed %s and %s', (...flags) => {
  for (const side of [3, 64]) {
    expectCloseGradients((a, b) => matMul(a, b, ...flags), real([2, side, side], 1), real([2, side, side], 2));
  }
});

const freshly = (layer) => {
  const weights = createTrainableWeights(new Map(), { encoder: 'resnet18', freeze: 0, seed: 1 });
  return (...inputs) => layer(weights, ...inputs);
};

test.each([
  ['GELU', gelu],
  ['layer normalisation', (x) => standardise(x)],
  ['self-attention', freshly((weights, x) => selfAttention(weights, 'a', tf.mul(tf.reshape(x, [2, -1, 8]), 10), 2))],
  ['CBAM', freshly((weights, x) => cbam(weights, 'a', x))],
  ['multi-scale hybrid attention', freshly((weights, x) => multiScaleHybridAttention(weights, 'a', x))],
])('of %s', (_, f) => expectCloseGradients(f, real([2, 4, 5, 8], 1)));

test.each([upernet, dfpn])('of the decoder %o', (decoder) => {
  const levels = [16, 8, 4, 2].map((side) => real([1, side, side, 4], side));
  expectCloseGradients(
    freshly((weights, ...x) => decoder(weights, x, { width: 8, outputs: 2 })),
    ...levels,
  );
});

import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { startWasmBackend } from './wasm-backend.ts';

beforeAll(startWasmBackend);

const createNoise = (shape, seed) => tf.randomNormal(shape, 0, 1, 'float32', seed);

test.each([0, 1, 2, -1])('a split along axis %i gives the slices', (axis) => {
  const x = createNoise([1, 4, 6], 4);
  const count = axis === 0 ? 1 : 2;
  const size = x.shape.with(axis, x.shape.at(axis) / count);
  const slices = [...Array(count).keys()].map((i) => tf.slice(x, [0, 0, 0].with(axis, i * size.at(axis)), size));
  expect(tf.split(x, count, axis).map((part) => part.arraySync())).toEqual(slices.map((slice) => slice.arraySync()));
});

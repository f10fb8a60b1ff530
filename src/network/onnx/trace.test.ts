import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { createSeededRandom } from '../../platform/random.ts';
import { NETWORKS } from '../architecture.ts';
import { conv } from '../layers/convolution.ts';
import { buildNetwork } from '../network.ts';
import { compileFunction } from '../runtime/compile.ts';
import { listRuntimes } from '../runtime/list-runtimes.ts';
import { WASM_RUNTIME } from '../runtime/runtime.ts';
import { traceToOnnx } from '../runtime/tensor-function.ts';
import { startWasmBackend } from '../wasm-backend.ts';
import { createInferenceWeights } from '../weights.ts';
import { assertTracedModel, readOnnxMetadata } from './inspect.ts';

beforeAll(startWasmBackend);

const runtimes = await listRuntimes('cpu');
const random = createSeededRandom(1);
const NOISE = Float32Array.from({ length: 10_007 }, () => 3.46 * (random() - 0.5));

function createNoise(shape, deviation = 1, mean = 0) {
  const values = new Float32Array(tf.util.sizeFromShape(shape));
  const offset = Math.floor(random() * NOISE.length);
  for (let i = 0; i < values.length; i++) values[i] = NOISE[(offset + i) % NOISE.length] * deviation + mean;
  return { shape, values };
}

/** Runs `compute` on TensorFlow.js, with random weights that are created as it asks for them. */
function runReference(compute, inputs) {
  const tensors = new Map();
  const weights = createInferenceWeights(tensors);
  const get = (name, spec) => {
    const shape = { 2: [1, 0], 4: [3, 2, 0, 1] }[spec.shape.length]?.map((axis) => spec.shape[axis]) ?? spec.shape;
    if (!tensors.has(name)) tensors.set(name, createNoise(shape, spec.deviation ?? 0.1, spec.mean));
    return weights.get(name, spec);
  };
  const expected = tf.tidy(() =>
    compute({ ...weights, get }, ...inputs.map(({ shape, values }) => tf.tensor(values, shape))).map((output) => ({
      shape: output.shape,
      values: output.dataSync(),
    })),
  );
  weights.dispose();
  return { tensors, expected };
}

/** The largest difference from TensorFlow.js, relative to the largest output. */
async function measureError(compute, inputs, options = {}, available = runtimes) {
  const { tensors, expected } = runReference(compute, inputs);
  await using session = compileFunction({ tensors, compute, ...options }, available);
  const outputs = await session.run(inputs);
  expect(outputs.map(({ shape }) => [...shape])).toEqual(expected.map(({ shape }) => shape));
  const errors = expected.map(({ values }, i) => {
    const difference = values.reduce((most, value, j) => Math.max(most, Math.abs(value - outputs[i].values[j])), 0);
    return difference / values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  });
  return Math.max(...errors);
}

test.each(Object.keys(NETWORKS))('the traced %s network agrees with TensorFlow.js', async (name) => {
  const network = buildNetwork(NETWORKS[name], 3);
  const compute = (weights, images) => [network.decode(weights, network.encode(weights, images), images)];
  expect(await measureError(compute, [createNoise([1, 64, 96, 3])])).toBeLessThan(1e-4);
});

test.each([
  [23, 26],
  [47, 50],
])('Winograd’s convolution equals the direct one at %d × %d, which its blocks do not divide', async (height, width) => {
  const compute = (weights, x) => [conv(weights, 'c', x, { channels: 65, size: 3, relu: true })];
  const input = createNoise([2, height, width, 64]);
  const source = { tensors: runReference(compute, [input]).tensors, compute };
  const graph = traceToOnnx(source, [{ shape: input.shape, dtype: 'float32' }], { isForCpu: true });
  expect(Buffer.from(graph).includes('Gather')).toBe(true);
  expect(await measureError(compute, [input])).toBeLessThan(1e-4);
});

test('a function may have several inputs and outputs, in any layout', async () => {
  const compute = (_, a, b) => {
    const moved = tf.transpose(a, [2, 0, 1]);
    return [
      tf.sum(tf.maximum(moved, b), 1),
      tf.slice(
        tf.pad(
          moved,
          [
            [0, 1],
            [2, 0],
            [0, 0],
          ],
          3,
        ),
        [1, 1, 0],
        [2, -1, 2],
      ),
      tf.matMul(tf.tile(moved, [1, 2, 1]), moved, false, true),
      tf.expandDims(tf.clipByValue(tf.square(b), 0.2, 0.9), -1),
    ];
  };
  expect(await measureError(compute, [createNoise([2, 3, 4]), createNoise([3])])).toBeLessThan(1e-5);
});

test.each([[runtimes], [[WASM_RUNTIME]]])(
  'an int8 product stays within 0.03 of the float product: %#',
  async (available) => {
    const compute = (weights, x) => [tf.matMul(x, weights.get('w', { shape: [384, 512] }))];
    const error = await measureError(compute, [createNoise([16, 384])], { int8: true }, available);
    expect(error).toBeGreaterThan(1e-4);
    expect(error).toBeLessThan(0.03);
  },
);

test('compileFunction moves to the next runtime when one fails', async () => {
  const available = [{ kind: 'webgpu', device: 'cpu', name: 'absent' }, WASM_RUNTIME];
  expect(await measureError((_, x) => [tf.relu(x)], [createNoise([5])], {}, available)).toBe(0);
});

test('tracing restores the backend and leaves no tensor, even when the function throws', () => {
  const tensorCount = tf.memory().numTensors;
  const source = { tensors: new Map(), compute: (_, x) => [tf.cumsum(tf.relu(x))] };
  expect(() => traceToOnnx(source, [{ shape: [3], dtype: 'float32' }])).toThrow('Cumsum');
  expect([tf.getBackend(), tf.memory().numTensors]).toEqual(['wasm', tensorCount]);
});

test('metadata reads back, and assertTracedModel accepts only the fields of a bare traced graph', () => {
  const trace = (metadata) =>
    traceToOnnx({ tensors: new Map(), compute: (_, x) => [tf.mul(x, 2)] }, [{ shape: [3], dtype: 'float32' }], {
      metadata,
    });
  expect(readOnnxMetadata(trace({ name: '"建筑"' }))).toEqual({ name: '"建筑"' });
  expect(() => assertTracedModel(trace())).not.toThrow();
  expect(() => assertTracedModel(trace({ name: '1' }))).toThrow('Field 14');
});

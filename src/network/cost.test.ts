import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { measureModelCost } from './cost.ts';
import { loadRooftraceModel } from './load-model.ts';
import { startWasmBackend } from './wasm-backend.ts';

test('costing a model leaves no tensor behind, so a study can have any number of rows', async () => {
  await startWasmBackend();
  const model = await loadRooftraceModel(['models/fast.safetensors']);
  const before = tf.memory().numTensors;
  expect((await measureModelCost(model)).gmac).toBeGreaterThan(1);
  expect(tf.memory().numTensors).toBe(before);
});

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { startWasmBackend } from '../wasm-backend.ts';
import { createInferenceWeights } from '../weights.ts';
import { computeTokenMaps } from './dinov2.ts';
import { ENCODERS, getWeightStage } from './index.ts';
import { convertPretrainedWeights } from './pretrained.ts';
import { computeStageMaps } from './swin.ts';

beforeAll(startWasmBackend);

const references = JSON.parse(gunzipSync(readFileSync(new URL('fixtures/references.json.gz', import.meta.url))));

function wave(length, phase, gain = 1, offset = 0) {
  const period = Float32Array.from({ length: 1009 }, (_, i) => Math.sin(i ** 2 * 0.37 + phase) * gain + offset);
  const values = new Float32Array(length);
  for (let at = 0; at < length; at += 1009) values.set(period.subarray(0, length - at), at);
  return values;
}

/** The weights of fixtures/make.py. */
function formula([name, shape]) {
  const [size, phase] = [tf.util.sizeFromShape(shape), Buffer.from(name).reduce((sum, byte) => sum + byte, 0)];
  const values =
    shape.length === 1
      ? wave(size, phase, 0.3, Number(/(weight|running_var)$/.test(name)))
      : wave(size, phase, Math.sqrt((1.5 * shape[0]) / size));
  return [name, { shape, values }];
}

test.each(references)('$encoder matches that of $library', ({ encoder, size, shapes, samples }) => {
  const weights = createInferenceWeights(convertPretrainedWeights(new Map(Object.entries(shapes).map(formula))));
  const encode =
    { 'swin-tiny': computeStageMaps, 'dinov2-small': computeTokenMaps }[encoder] ?? ENCODERS[encoder].encode;
  const maps = encode(weights, tf.tensor4d(wave(size[0] * size[1] * 3, 0), [1, ...size, 3])).map((map) =>
    map.dataSync(),
  );
  const errors = samples.flatMap((row, stage) =>
    row.map(
      (value, i) => Math.abs(maps[stage][(i * 7919) % maps[stage].length] - value) / Math.max(1, Math.abs(value)),
    ),
  );
  expect(errors).toHaveLength(96);
  expect(Math.max(...errors)).toBeLessThan(1e-3);
});

test('a weight’s name gives its stage', () => {
  const stages = (encoder, ...names) => names.map((name) => getWeightStage(encoder, name));
  expect(stages('resnet18', 'conv1.weight', 'layer4.1.bn2.bias', 'head.bias')).toEqual([0, 3, undefined]);
  expect(stages('dinov2-small', 'blocks.2.ls1.gamma', 'blocks.11.ls1.gamma', 'neck.tokens.bias')).toEqual([
    0,
    3,
    undefined,
  ]);
});

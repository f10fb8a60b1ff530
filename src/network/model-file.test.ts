import { expect, test } from 'vitest';
import { NETWORKS } from './architecture.ts';
import { decodeModel, encodeModel } from './model-file.ts';
import { decodeSafetensors, encodeSafetensors } from './safetensors.ts';

const tensors = new Map([['head.bias', { shape: [2], values: Float32Array.of(1.5, -2) }]]);
const settings = {
  architecture: NETWORKS['resnet18-fpn'],
  classes: ['building'],
  metresPerPixel: 0.25,
  tile: 576,
  threshold: 0.55,
};
const encodeWithSettings = (stored, bytes) =>
  encodeSafetensors({ tensors, bytes, metadata: { rooftrace: JSON.stringify(stored) } });

const createFile = (json, ...data) => {
  const header = Buffer.from(json);
  return Uint8Array.of(header.length, header.length >> 8, 0, 0, 0, 0, 0, 0, ...header, ...data);
};

test('a model reads back as it was written', async () => {
  expect(await decodeModel('m', encodeModel({ settings, tensors }))).toEqual({ settings, tensors });
});

test('a large weight takes a byte a value, and each row keeps its own precision', async () => {
  const values = Float32Array.from(
    { length: 3 * 40_000 },
    (_, i) => Math.sin(i) * [100, 0.01, 0][Math.floor(i / 40_000)],
  );
  const file = encodeModel({ settings, tensors: new Map([['fc.weight', { shape: [3, 40_000], values }]]) });
  expect(file.length).toBeLessThan(values.length + 1000);
  const read = (await decodeModel('m', file)).tensors;
  expect([...read.keys()]).toEqual(['fc.weight']);
  const exceedsTolerance = (value, i) => !(Math.abs(value - values[i]) <= [0.4, 0.00004, 0][Math.floor(i / 40_000)]);
  expect(read.get('fc.weight').values.filter(exceedsTolerance)).toHaveLength(0);
});

test('a version 1 file opens', async () => {
  const header = String.raw`{"__metadata__":{"rooftrace":"{\"version\":1,\"network\":\"resnet18-fpn\",\"metresPerPixel\":0.25,\"threshold\":0.55}"},"head.bias":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}}`;
  expect(await decodeModel('m', createFile(header, 0, 0, 0xc0, 0x3f, 0, 0, 0, 0xc0))).toEqual({ settings, tensors });
});

test('a version 2 file opens', async () => {
  const header = String.raw`{"__metadata__":{"rooftrace":"{\"version\":2,\"architecture\":{\"encoder\":\"resnet18-shallow\",\"attention\":\"none\",\"attentionAt\":\"stages\",\"decoder\":\"tapered\",\"width\":128},\"classes\":[\"building\"],\"metresPerPixel\":0.25,\"tile\":576,\"threshold\":0.55}"},"head.bias.scales":{"dtype":"F32","shape":[1],"data_offsets":[0,4]},"head.bias":{"dtype":"I8","shape":[2],"data_offsets":[4,6]}}`;
  expect(await decodeModel('m', createFile(header, 0, 0, 0, 0x3f, 3, 252))).toEqual({ settings, tensors });
});

test.each([
  [new TextEncoder().encode('<html>Sign in</html>'), 'safetensors.invalid'],
  [encodeModel({ settings, tensors }).slice(0, -1), 'safetensors.truncated'],
  [encodeSafetensors({ tensors, metadata: {} }), 'model.missingSettings'],
  [encodeWithSettings({ ...settings, version: 2, threshold: 3 }), 'model.invalidSetting'],
  [
    encodeWithSettings({ ...settings, version: 2 }, new Map([['w', { shape: [1], values: Int8Array.of(1) }]])),
    'model.missingScales',
  ],
])('decodeModel names the file and the cause: %#', async (bytes, code) => {
  await expect(decodeModel('mine.safetensors', bytes)).rejects.toMatchObject({
    code: 'model.invalid',
    parameters: { fileName: 'mine.safetensors', detail: { code } },
  });
});

test('decodeModel refuses a newer format version', async () => {
  await expect(decodeModel('m', encodeWithSettings({ version: 3 }))).rejects.toMatchObject({
    code: 'model.newerVersion',
  });
});

test('decodeSafetensors widens float16', () => {
  const file = createFile('{"w":{"dtype":"F16","shape":[2],"data_offsets":[0,4]}}', 0, 0x3e, 0, 0xc0);
  expect(decodeSafetensors(file).tensors.get('w').values).toEqual(Float32Array.of(1.5, -2));
});

// Usage: node compare-webgpu-kernels.ts WEBGPU_MODULE_PATH
// Prints the largest difference between a transformer block on WebGPU's fused kernels and on ONNX Runtime.
import { feedForward, layerNorm, standardise } from '../../src/network/layers/transformer.ts';
import { compileFunction } from '../../src/network/runtime/compile.ts';
import { WASM_RUNTIME } from '../../src/network/runtime/runtime.ts';
import { findMaxDifference } from '../../src/platform/gpu-check.ts';
import { createSeededRandom } from '../../src/platform/random.ts';

const { create, globals } = await import(process.argv[2]);
Object.assign(globalThis, globals);
Object.assign(navigator, { gpu: create([]) });

const random = createSeededRandom(1);
const createNoise = (...shape) => ({
  shape,
  values: new Float32Array(shape.reduce((a, b) => a * b)).map(() => 2 * random() - 1),
});
// The row length is not a multiple of the workgroup size.
const source = {
  tensors: new Map([
    ['norm.weight', createNoise(100)],
    ['norm.bias', createNoise(100)],
    ['mlp.fc1.weight', createNoise(400, 100)],
    ['mlp.fc1.bias', createNoise(400)],
    ['mlp.fc2.weight', createNoise(100, 400)],
    ['mlp.fc2.bias', createNoise(100)],
  ]),
  compute: (weights, x) => [standardise(feedForward(weights, 'mlp', layerNorm(weights, 'norm', x)))],
};
const inputs = [createNoise(2, 7, 100)];
const [expected] = await compileFunction(source, [WASM_RUNTIME]).run(inputs);
const [actual] = await compileFunction(source, [{ kind: 'webgpu', device: 'software-gpu', name: 'WebGPU' }]).run(
  inputs,
);
console.log(String(findMaxDifference(expected.values, actual.values)));
process.exit();

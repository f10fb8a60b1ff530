import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { RooftraceError } from '../../i18n/error.ts';
import { startPortableBackend, type TrainingBackend } from '../../learning/backend.ts';
import { registerGradients } from '../../learning/gradients.ts';
import { requestGpu } from '../../platform/gpu.ts';

export type TrainingDevice = 'auto' | 'gpu' | 'native' | 'wasm';

const NATIVE_PACKAGE = '@tensorflow/tfjs-node';
const WEBGPU_PACKAGE = 'webgpu';

const require = createRequire(import.meta.url);
const isInstalled = (name: string) =>
  require.resolve.paths(name)?.some((directory) => existsSync(join(directory, name)));

/** `auto` takes a hardware GPU, then native TensorFlow, where the user has installed their packages, then WebAssembly. */
export async function startTrainingBackend(device: TrainingDevice): Promise<TrainingBackend> {
  const requiredPackage = { auto: undefined, wasm: undefined, gpu: WEBGPU_PACKAGE, native: NATIVE_PACKAGE }[device];
  if (requiredPackage && !isInstalled(requiredPackage))
    throw new RooftraceError('training.packageMissing', { device, packageName: requiredPackage });
  const mayUse = (name: string) => (device === 'auto' ? isInstalled(name) : requiredPackage === name);

  if (mayUse(WEBGPU_PACKAGE)) {
    const { create, globals } = await import(require.resolve(WEBGPU_PACKAGE));
    Object.assign(globalThis, globals);
    Object.defineProperty(globalThis, 'navigator', { value: { gpu: create([]), userAgent: '' } });
    const gpu = await requestGpu(device === 'gpu' ? 'software-gpu' : 'auto');
    if (gpu) return startPortableBackend(gpu);
    if (device === 'gpu') throw new RooftraceError('training.noGpuAdapter');
  }
  if (!mayUse(NATIVE_PACKAGE)) return startPortableBackend();
  // The package calls these functions, of which Node 23 removed the first and deprecated the second.
  Object.assign(util, {
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
    isArray: Array.isArray,
  });
  // The package may load a second copy of TensorFlow.js, which would log a warning for every re-registered kernel.
  tf.enableProdMode();
  require(NATIVE_PACKAGE);
  await tf.setBackend('tensorflow');
  registerGradients();
  return { name: 'native TensorFlow', isFast: true, runExclusive: (work) => work() };
}

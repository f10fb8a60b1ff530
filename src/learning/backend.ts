import { startWasmBackend } from '../network/wasm-backend.ts';
import type { Gpu } from '../platform/gpu.ts';
import { registerGradients } from './gradients.ts';

export interface TrainingBackend extends Pick<Gpu, 'runExclusive'> {
  readonly name: string;
  /** Whether it can fine-tune an encoder in about a minute. */
  readonly isFast: boolean;
}

/** Starts a TensorFlow.js backend with gradients in this thread, on a GPU or else on WebAssembly. */
export async function startPortableBackend(gpu?: Gpu): Promise<TrainingBackend> {
  // The standard gradients, which the core leaves out.
  await import('@tensorflow/tfjs');
  if (gpu) await (await import('../network/webgpu-backend.ts')).startWebGpuBackend(gpu);
  else await startWasmBackend();
  registerGradients();
  return gpu
    ? { name: 'WebGPU', isFast: true, runExclusive: gpu.runExclusive }
    : { name: 'WebAssembly', isFast: false, runExclusive: (work) => work() };
}

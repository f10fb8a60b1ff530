import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { wasmBinary } from '#platform/assets';
import { registerSplitKernel } from './wasm-split.ts';

let isStarted = false;

/** One thread with SIMD. Cores are filled with workers instead, which needs no cross-origin isolation. */
export async function startWasmBackend(): Promise<void> {
  if (isStarted) return;
  isStarted = true;
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  setWasmPaths({
    'tfjs-backend-wasm.wasm': wasmBinary,
    'tfjs-backend-wasm-simd.wasm': wasmBinary,
    'tfjs-backend-wasm-threaded-simd.wasm': wasmBinary,
  });
  if (!(await tf.setBackend('wasm'))) throw new Error('WebAssembly with SIMD could not be started.');
  registerSplitKernel();
}

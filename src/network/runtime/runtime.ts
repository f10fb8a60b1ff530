import type { DeviceChoice } from '../../platform/gpu.ts';
import type { OnnxProvider } from '../../platform/onnx.ts';

/** Where a network runs. Plain data, so it can be posted to a worker. */
export type Runtime =
  /** TensorFlow.js on the browser's GPU. */
  | { readonly kind: 'webgpu'; readonly device: DeviceChoice; readonly name: string }
  /** ONNX Runtime in this process. */
  | { readonly kind: 'onnx'; readonly provider: OnnxProvider }
  /** Native ONNX Runtime in the process that serves the app. */
  | { readonly kind: 'loopback'; readonly url: string };

export const WASM_RUNTIME: Runtime = { kind: 'onnx', provider: 'wasm' };

export const isGpuRuntime = (runtime: Runtime) =>
  runtime.kind === 'webgpu' || (runtime.kind === 'onnx' && runtime.provider !== 'cpu' && runtime.provider !== 'wasm');

/** A label of product names, which is the same in every language. */
export function formatRuntime(runtime: Runtime, workerCount: number): string {
  if (runtime.kind === 'webgpu') return runtime.name;
  if (runtime.kind === 'onnx' && isGpuRuntime(runtime)) return `GPU (ONNX Runtime, ${runtime.provider})`;
  const isWasm = runtime.kind === 'onnx' && runtime.provider === 'wasm';
  return `CPU (${isWasm ? 'WebAssembly' : 'ONNX Runtime'} × ${workerCount})`;
}

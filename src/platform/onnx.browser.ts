import type { OnnxProvider, OnnxRuntime } from './onnx.ts';

/** The build with WebGPU is twice as large, so only external models on a GPU download it. */
export function importOnnxRuntime(provider: OnnxProvider): Promise<OnnxRuntime> {
  return provider === 'webgpu' ? import('onnxruntime-web/webgpu') : import('onnxruntime-web/wasm');
}

export const listNativeProviders = async (): Promise<OnnxProvider[]> => [];

/** A browser can terminate a worker at any time. */
export const runUninterrupted = <T>(run: () => Promise<T>) => run();

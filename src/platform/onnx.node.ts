import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import type { OnnxProvider, OnnxRuntime } from './onnx.ts';

export { runUninterrupted } from './termination-guard.node.ts';

type NativeOnnxRuntime = OnnxRuntime & { listSupportedBackends(): { name: string }[] };

/** In order of preference. */
const NATIVE_PROVIDERS = ['cuda', 'webgpu', 'cpu'] as const;

// The native library uploads usage data unless this variable is set. Only the main thread can set it for native code.
if (isMainThread) process.env.ORT_DISABLE_TELEMETRY = '1';

/** On Linux a GPU has a device file. Without one, the WebGPU provider would print errors or emulate a GPU. */
const mayHaveGpu = () => process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync);

function requireNativeRuntime(): NativeOnnxRuntime {
  if (process.env.ORT_DISABLE_TELEMETRY !== '1') throw new Error('Import #platform/onnx on the main thread first.');
  return createRequire(import.meta.url)('onnxruntime-node');
}

export async function importOnnxRuntime(provider: OnnxProvider): Promise<OnnxRuntime> {
  return provider === 'wasm' ? import('onnxruntime-web') : requireNativeRuntime();
}

/** Empty if the optional package `onnxruntime-node` is not installed, or its binary does not load on this system. */
export async function listNativeProviders(): Promise<OnnxProvider[]> {
  try {
    const supported = requireNativeRuntime().listSupportedBackends();
    const candidates = mayHaveGpu() ? NATIVE_PROVIDERS : (['cpu'] as const);
    return candidates.filter((provider) => supported.some(({ name }) => name === provider));
  } catch {
    return [];
  }
}

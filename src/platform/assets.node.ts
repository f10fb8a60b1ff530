import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** Both the source directory and the build directory are two levels below the package root. */
const ROOT = '../../';

export const wasmBinary = createRequire(import.meta.url).resolve(
  '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm',
);

export async function readShippedModel(name: string): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(new URL(`${ROOT}models/${name}.safetensors`, import.meta.url));
}

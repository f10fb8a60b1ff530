export { default as wasmBinary } from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';

const MODEL_URLS = import.meta.glob<string>('../../models/*.safetensors', {
  query: '?url',
  import: 'default',
  eager: true,
});

export async function readShippedModel(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(MODEL_URLS[`../../models/${name}.safetensors`]);
  if (!response.ok) throw new Error(`The ${name} model could not be loaded (HTTP ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

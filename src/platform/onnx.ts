import type * as ort from 'onnxruntime-web';

/** The API that the web and the native builds of ONNX Runtime share. */
export type OnnxRuntime = Pick<typeof ort, 'InferenceSession' | 'Tensor' | 'env'>;

/** An execution provider. `wasm` exists everywhere, `webgpu` in browsers too, and the others only in Node. */
export type OnnxProvider = 'wasm' | 'cpu' | 'webgpu' | 'cuda';

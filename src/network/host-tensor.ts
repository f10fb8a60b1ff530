/** A tensor in main memory. A function of tensors sees uint8 inputs as float32, from 0 to 255. */
export interface HostTensor {
  readonly shape: readonly number[];
  readonly values: Float32Array | Int32Array | Uint8Array;
}

export interface TensorSpec {
  readonly shape: readonly number[];
  readonly dtype: 'float32' | 'int32' | 'uint8';
}

/** A compiled function of tensors. */
export interface Session extends AsyncDisposable {
  run(inputs: readonly HostTensor[]): Promise<HostTensor[]>;
}

export function getTensorSpec({ shape, values }: HostTensor): TensorSpec {
  if (values instanceof Float32Array) return { shape, dtype: 'float32' };
  return { shape, dtype: values instanceof Int32Array ? 'int32' : 'uint8' };
}

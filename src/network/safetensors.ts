import { z } from 'zod';
import { RooftraceError } from '../i18n/error.ts';

export interface StoredTensor<Values = Float32Array> {
  readonly shape: readonly number[];
  readonly values: Values;
}

export type StoredTensors<Values = Float32Array> = ReadonlyMap<string, StoredTensor<Values>>;

export interface Safetensors {
  readonly tensors: StoredTensors;
  readonly bytes?: StoredTensors<Int8Array>;
  readonly metadata: Readonly<Record<string, string>>;
}

const nonNegativeInt = z.int().nonnegative();
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(nonNegativeInt),
  data_offsets: z.tuple([nonNegativeInt, nonNegativeInt]),
});
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()).optional() }).catchall(entrySchema);

const ARRAY_TYPES: Partial<Record<string, Float32ArrayConstructor | Float16ArrayConstructor | Int8ArrayConstructor>> = {
  F32: Float32Array,
  F16: Float16Array,
  I8: Int8Array,
};

/** Reads the float and int8 tensors, and widens float16. Other integers, such as PyTorch's step counters, are skipped. */
export function decodeSafetensors(file: Uint8Array<ArrayBuffer>): Required<Safetensors> {
  const dataStart =
    file.length < 8 ? Infinity : 8 + Number(new DataView(file.buffer, file.byteOffset).getBigUint64(0, true));
  if (dataStart > file.length) throw new RooftraceError('safetensors.invalid');
  const { __metadata__ = {}, ...entries } = headerSchema.parse(
    JSON.parse(new TextDecoder().decode(file.subarray(8, dataStart))),
  );
  const tensors = new Map<string, StoredTensor>();
  const bytes = new Map<string, StoredTensor<Int8Array>>();
  for (const [name, { dtype, shape, data_offsets }] of Object.entries(entries)) {
    const ArrayType = ARRAY_TYPES[dtype];
    if (!ArrayType && dtype.includes('F')) throw new RooftraceError('safetensors.unsupportedType', { name, dtype });
    if (!ArrayType) continue;
    const [start, end] = data_offsets.map((offset) => file.byteOffset + dataStart + offset);
    const size = shape.reduce((product, length) => product * length, ArrayType.BYTES_PER_ELEMENT as number);
    if (end > file.byteOffset + file.length || end - start !== size)
      throw new RooftraceError('safetensors.truncated', { name });
    const values = new ArrayType(file.buffer.slice(start, end));
    if (values instanceof Int8Array) bytes.set(name, { shape, values });
    else tensors.set(name, { shape, values: values instanceof Float32Array ? values : new Float32Array(values) });
  }
  return { tensors, bytes, metadata: __metadata__ };
}

export function encodeSafetensors({ tensors, bytes = new Map(), metadata }: Safetensors): Uint8Array<ArrayBuffer> {
  // Floats come first and the header is padded with spaces, so that every tensor is aligned.
  const all = [...tensors, ...bytes];
  const entries: Record<string, z.infer<typeof entrySchema>> = {};
  let size = 0;
  for (const [name, { shape, values }] of all) {
    const dtype = values instanceof Int8Array ? 'I8' : 'F32';
    entries[name] = { dtype, shape: [...shape], data_offsets: [size, size + values.byteLength] };
    size += values.byteLength;
  }
  const json = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...entries }));
  const dataStart = 8 + Math.ceil(json.length / 8) * 8;
  const file = new Uint8Array(dataStart + size).fill(0x20, 8, dataStart);
  new DataView(file.buffer).setBigUint64(0, BigInt(dataStart - 8), true);
  file.set(json, 8);
  for (const [name, { values }] of all) {
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    file.set(data, dataStart + entries[name].data_offsets[0]);
  }
  return file;
}

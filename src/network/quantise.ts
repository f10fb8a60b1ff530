import { RooftraceError } from '../i18n/error.ts';
import type { Safetensors, StoredTensor, StoredTensors } from './safetensors.ts';

/** Smaller tensors stay float32: they would save little, and are the most sensitive to rounding. */
const MIN_QUANTISED_VALUE_COUNT = 1 << 16;
const SCALES_SUFFIX = '.scales';

/** Converts each large tensor to int8, with one scale per slice along its first axis that is longer than 1. */
export function quantiseWeights(floats: StoredTensors): Pick<Safetensors, 'tensors' | 'bytes'> {
  const tensors = new Map(floats);
  const bytes = new Map<string, StoredTensor<Int8Array>>();
  for (const [name, { shape, values }] of floats) {
    if (values.length < MIN_QUANTISED_VALUE_COUNT) continue;
    const scales = new Float32Array(shape.find((size) => size > 1) as number);
    const rowLength = values.length / scales.length;
    const levels = new Int8Array(values.length);
    for (let row = 0, start = 0; row < scales.length; row++, start += rowLength) {
      const rowValues = values.subarray(start, start + rowLength);
      scales[row] = rowValues.reduce((maximum, value) => Math.max(maximum, Math.abs(value)), 0) / 127;
      for (let i = 0; i < rowLength; i++) levels[start + i] = Math.round(rowValues[i] / scales[row]);
    }
    tensors.delete(name);
    tensors.set(name + SCALES_SUFFIX, { shape: [scales.length], values: scales });
    bytes.set(name, { shape, values: levels });
  }
  return { tensors, bytes };
}

export function dequantiseWeights({
  tensors,
  bytes = new Map(),
}: Pick<Safetensors, 'tensors' | 'bytes'>): StoredTensors {
  const floats = new Map(tensors);
  for (const [name, { shape, values: levels }] of bytes) {
    const scales = tensors.get(name + SCALES_SUFFIX)?.values;
    const rowLength = levels.length / (scales?.length ?? 0);
    if (!scales || !Number.isInteger(rowLength)) throw new RooftraceError('model.missingScales', { name });
    const values = new Float32Array(levels.length);
    for (let row = 0, i = 0; row < scales.length; row++) {
      for (const end = i + rowLength; i < end; i++) values[i] = levels[i] * scales[row];
    }
    floats.delete(name + SCALES_SUFFIX);
    floats.set(name, { shape, values });
  }
  return floats;
}

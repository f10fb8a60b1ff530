import * as tf from '@tensorflow/tfjs-core';
import { RooftraceError } from '../i18n/error.ts';
import type { StoredTensor, StoredTensors } from './safetensors.ts';

export interface WeightSpec {
  /** In TensorFlow's axis order. Files store matrices and filters in PyTorch's. */
  readonly shape: number[];
  /** The mean of the random initial values. */
  readonly mean?: number;
  readonly deviation?: number;
  readonly frozen?: boolean;
}

/** A network's weights by name. Layers request them as they run, so a network is a plain function. */
export interface Weights {
  /** Whether wide 3 × 3 convolutions use Winograd's algorithm. */
  readonly usesWinograd?: boolean;
  get(name: string, spec: WeightSpec): tf.Tensor;
  /** Computes tensors from weights: once for inference, and at every step in training. */
  derive<T extends tf.Tensor[]>(name: string, compute: () => T): T;
}

/** The order of axes by rank, for matrices and filters. */
const FROM_PYTORCH: Partial<Record<number, number[]>> = { 2: [1, 0], 4: [2, 3, 1, 0] };
const TO_PYTORCH: Partial<Record<number, number[]>> = { 2: [1, 0], 4: [3, 2, 0, 1] };

export function loadTensor(name: string, { shape, values }: StoredTensor, expected: readonly number[]): tf.Tensor {
  const axes = FROM_PYTORCH[shape.length];
  const shapeInTensorFlow = axes?.map((axis) => shape[axis]) ?? shape;
  if (String(shapeInTensorFlow) !== String(expected))
    throw new RooftraceError('model.wrongWeightShape', {
      name,
      shape: shapeInTensorFlow.join(' × '),
      expected: expected.join(' × '),
    });
  const tensor = tf.tensor(values, [...shape]);
  return axes ? tf.transpose(tensor, axes) : tensor;
}

export async function storeTensors(tensors: Iterable<readonly [string, tf.Tensor]>): Promise<StoredTensors> {
  const stored = new Map<string, StoredTensor>();
  for (const [name, tensor] of tensors) {
    const axes = TO_PYTORCH[tensor.rank];
    const transposed = axes ? tf.transpose(tensor, axes) : tf.clone(tensor);
    stored.set(name, { shape: transposed.shape, values: new Float32Array(await transposed.data()) });
    transposed.dispose();
  }
  return stored;
}

/** Derived tensors stay on the device until `dispose` is called. */
export function createInferenceWeights(stored: StoredTensors): Weights & { dispose(): void } {
  const cache = new Map<string, tf.Tensor[]>();
  return {
    get(name, { shape }) {
      const tensor = stored.get(name);
      if (!tensor) throw new RooftraceError('model.missingWeight', { name });
      return loadTensor(name, tensor, shape);
    },
    derive<T extends tf.Tensor[]>(name: string, compute: () => T) {
      if (!cache.has(name)) cache.set(name, tf.tidy(compute).map(tf.keep));
      return cache.get(name) as T;
    },
    dispose() {
      tf.dispose([...cache.values()]);
      cache.clear();
    },
  };
}

import type * as tf from '@tensorflow/tfjs-core';
import type { TensorSpec } from '../host-tensor.ts';
import { encodeOnnxModel } from '../onnx/proto.ts';
import { type TraceOptions, traceFunction } from '../onnx/trace.ts';
import type { StoredTensors } from '../safetensors.ts';
import { createInferenceWeights, type Weights } from '../weights.ts';

/** A synchronous function of tensors, with its weights. */
export interface TensorFunction extends TraceOptions {
  readonly tensors: StoredTensors;
  compute(weights: Weights, ...inputs: tf.Tensor[]): tf.Tensor[];
}

export interface TraceTarget {
  /** Enables Winograd's algorithm, and int8 if the function allows it. Both are slower on a GPU. */
  readonly isForCpu?: boolean;
  readonly metadata?: Record<string, string>;
}

/** The bytes of the function's ONNX model, for inputs of fixed shapes. */
export function traceToOnnx(
  { tensors, compute, int8, uint8Outputs }: TensorFunction,
  inputSpecs: readonly TensorSpec[],
  { isForCpu = false, metadata }: TraceTarget = {},
): Uint8Array<ArrayBuffer> {
  const computeWithWeights = (...inputs: tf.Tensor[]) => {
    const weights = createInferenceWeights(tensors);
    const outputs = compute({ ...weights, usesWinograd: isForCpu }, ...inputs);
    weights.dispose();
    return outputs;
  };
  const graph = traceFunction(computeWithWeights, inputSpecs, { int8: int8 && isForCpu, uint8Outputs });
  return encodeOnnxModel(graph, metadata);
}

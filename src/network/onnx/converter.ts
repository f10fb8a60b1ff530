import type * as tf from '@tensorflow/tfjs-core';
import type { GraphBuilder, TracedValue } from './graph-builder.ts';

export interface ConverterContext {
  readonly graph: GraphBuilder;
  /** Whether products with large weight matrices use int8 arithmetic. */
  readonly int8: boolean;
}

/** Emits the ONNX nodes for one TensorFlow.js kernel. An output without a `dtype` has that of the first input. */
export type Converter<Attributes = never> = (
  context: ConverterContext,
  inputs: Record<string, TracedValue>,
  attributes: Attributes,
) => (TracedValue & { readonly dtype?: tf.DataType }) | TracedValue[];

export type Converters = Record<string, Converter>;

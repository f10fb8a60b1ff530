import * as tf from '@tensorflow/tfjs-core';
import type { TensorSpec } from '../host-tensor.ts';
import type { ConverterContext } from './converter.ts';
import { ELEMENTWISE_CONVERTERS } from './elementwise-converters.ts';
import { createValue, GraphBuilder, type TracedValue } from './graph-builder.ts';
import { LAYER_CONVERTERS } from './layer-converters.ts';
import { DATA_TYPES, type OnnxGraph } from './proto.ts';
import { SHAPE_CONVERTERS } from './shape-converters.ts';

const BACKEND_NAME = 'onnx-trace';

export interface TraceOptions {
  /** Runs products with large weight matrices in int8. */
  readonly int8?: boolean;
  /** Truncates every output to uint8. */
  readonly uint8Outputs?: boolean;
}

/** A TensorFlow.js backend that computes nothing. A tensor's `dataId` is its `TracedValue`, and kernels emit nodes. */
class TraceBackend extends tf.KernelBackend implements ConverterContext {
  readonly graph = new GraphBuilder();
  readonly int8: boolean;

  constructor(int8: boolean) {
    super();
    this.int8 = int8;
  }

  override write(values: tf.backend_util.BackendValues, shape: number[]): TracedValue {
    return createValue(this.graph.addConstant({ shape, values: values as Float32Array }), shape);
  }

  override disposeData = () => true;
  override incRef = () => {};
  override numDataIds = () => 0;
  override dispose = () => {};
}

const getValue = ({ dataId }: tf.TensorInfo) => dataId as TracedValue;

function createTensorInfo({ name, shape, axes }: TracedValue, dtype: tf.DataType): tf.TensorInfo {
  return { dataId: createValue(name, shape, axes), shape: [...shape], dtype };
}

for (const [kernelName, convert] of Object.entries({
  ...ELEMENTWISE_CONVERTERS,
  ...SHAPE_CONVERTERS,
  ...LAYER_CONVERTERS,
})) {
  tf.registerKernel({
    kernelName,
    backendName: BACKEND_NAME,
    kernelFunc({ inputs, attrs, backend }) {
      const tensors = Object.entries(inputs).filter((entry): entry is [string, tf.TensorInfo] => Boolean(entry[1]));
      const values = Object.fromEntries(tensors.map(([name, tensor]) => [name, getValue(tensor)]));
      const result = convert(backend as TraceBackend, values, attrs as never);
      const dtype = tensors[0]?.[1].dtype ?? 'float32';
      if (Array.isArray(result)) return result.map((value) => createTensorInfo(value, dtype));
      return createTensorInfo(result, result.dtype ?? dtype);
    },
  });
}

/**
 * Records the ONNX graph of a synchronous function of tensors, for inputs of fixed shapes. The function must create
 * all its other tensors itself. The thread's current backend is restored afterwards.
 */
export function traceFunction(
  compute: (...inputs: tf.Tensor[]) => tf.Tensor[],
  inputSpecs: readonly TensorSpec[],
  { int8 = false, uint8Outputs = false }: TraceOptions = {},
): OnnxGraph {
  const backend = new TraceBackend(int8);
  const { graph } = backend;
  const previousBackend = tf.getBackend();
  tf.registerBackend(BACKEND_NAME, () => backend);
  // Both calls of setBackend complete synchronously, because neither backend has an asynchronous start left to do.
  void tf.setBackend(BACKEND_NAME);
  const inputs = new Map(inputSpecs.map((spec, i) => [`input${i}`, spec]));
  const outputs = new Map<string, TensorSpec>();
  try {
    tf.tidy(() => {
      const tensors = [...inputs].map(([name, { shape, dtype }]) => {
        const source = dtype === 'uint8' ? graph.addNode('Cast', [name], { to: DATA_TYPES.float32 }) : name;
        const info = createTensorInfo(createValue(source, shape), dtype === 'int32' ? dtype : 'float32');
        return tf.engine().makeTensorFromTensorInfo(info);
      });
      for (const [i, result] of compute(...tensors).entries()) {
        const value = getValue(result);
        const dtype = uint8Outputs ? 'uint8' : (result.dtype as 'float32' | 'int32');
        const name = uint8Outputs ? graph.addNode('Cast', [value.name], { to: DATA_TYPES.uint8 }) : value.name;
        outputs.set(graph.addNode('Identity', [graph.toLayout({ ...value, name })], {}, `output${i}`), {
          shape: result.shape,
          dtype,
        });
      }
    });
  } finally {
    tf.removeBackend(BACKEND_NAME);
    if (previousBackend) void tf.setBackend(previousBackend);
  }
  return graph.build(inputs, outputs);
}

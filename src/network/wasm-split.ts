import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

const getWasmBackend = () => tf.backend() as BackendWasm;

/** The wasm backend's heap. Allocating a tensor may detach this view. */
const getWasmMemory = (): Float32Array => getWasmBackend().wasm.HEAPF32;

/** The index of a tensor's first value in `getWasmMemory()`. */
const getOffset = ({ dataId }: tf.TensorInfo) =>
  getWasmBackend().getMemoryOffset(dataId) / Float32Array.BYTES_PER_ELEMENT;

/** Replaces the built-in SplitV kernel, which copies the whole tensor out of the heap for each part. */
export function registerSplitKernel(): void {
  const builtInKernel = tf.getKernel(tf.SplitV, 'wasm');
  tf.unregisterKernel(tf.SplitV, 'wasm');
  tf.registerKernel({
    ...builtInKernel,
    kernelFunc(call) {
      const x = call.inputs.x as tf.Tensor;
      const { numOrSizeSplits, axis } = call.attrs as unknown as tf.SplitVAttrs;
      const arePartsContiguous = axis >= 0 && x.shape.slice(0, axis).every((size) => size === 1);
      if (!arePartsContiguous || x.dtype !== 'float32') return builtInKernel.kernelFunc(call);
      let end = getOffset(x);
      return tf.backend_util.prepareSplitSize(x, numOrSizeSplits, axis).map((length) => {
        const [part, start] = [getWasmBackend().makeOutput(x.shape.with(axis, length), 'float32'), end];
        end += tf.util.sizeFromShape(part.shape);
        getWasmMemory().copyWithin(getOffset(part), start, end);
        return part;
      });
    },
  });
}

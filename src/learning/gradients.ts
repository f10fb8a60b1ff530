import * as tf from '@tensorflow/tfjs-core';
import { matMul } from '../network/layers/matmul.ts';
import { type ConvAttributes, computeFilterGradient, computeInputGradient } from './convolution-gradients.ts';

/** Adds the gradients that our networks need, and replaces slow ones. Call it after TensorFlow.js has loaded its own. */
export function registerGradients(): void {
  tf.registerGradient({
    kernelName: tf.Relu,
    outputsToSave: [true],
    gradFunc: (dy, [y]) => ({ x: () => backpropagateRelu(dy as tf.Tensor, y) }),
  });
  tf.registerGradient({
    kernelName: tf.FusedConv2D,
    inputsToSave: ['x', 'filter'],
    outputsToSave: [true],
    gradFunc(outputGradient, saved, attributes) {
      const [x, filter, y] = saved as tf.Tensor4D[];
      const conv = attributes as unknown as ConvAttributes;
      const dy = (
        conv.activation === 'relu' ? backpropagateRelu(outputGradient as tf.Tensor, y) : outputGradient
      ) as tf.Tensor4D;
      return {
        x: () => computeInputGradient(x, filter, dy, conv),
        filter: () => computeFilterGradient(x, filter, dy, conv),
        bias: () => tf.sum(tf.reshape(dy, [-1, dy.shape[3]]), 0),
      };
    },
  });
  tf.registerGradient({
    kernelName: tf.Max,
    inputsToSave: ['x'],
    outputsToSave: [true],
    gradFunc(outputGradient, [x, y], attributes) {
      const { reductionIndices } = attributes as unknown as tf.MaxAttrs;
      const axes = tf.util.parseAxisParam(reductionIndices, x.shape);
      const shape = x.shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
      // WebAssembly's `equal` broadcasts element by element, and its `sub` does not.
      const computeIsMax = () => tf.add(tf.sign(tf.sub(x, tf.reshape(y, shape))), 1);
      return { x: () => tf.mul(computeIsMax(), tf.reshape(outputGradient as tf.Tensor, shape)) };
    },
  });
  tf.registerGradient({
    kernelName: tf.BatchMatMul,
    inputsToSave: ['a', 'b'],
    gradFunc(outputGradient, [a, b], attributes) {
      const dy = outputGradient as tf.Tensor;
      const { transposeA, transposeB } = attributes as unknown as tf.BatchMatMulAttrs;
      return {
        a: () => (transposeA ? matMul(b, dy, transposeB, true) : matMul(dy, b, false, !transposeB)),
        b: () => (transposeB ? matMul(dy, a, true, transposeA) : matMul(a, dy, !transposeA, false)),
      };
    },
  });
}

const backpropagateRelu = (dy: tf.Tensor, y: tf.Tensor) => tf.mul(dy, tf.sign(y));

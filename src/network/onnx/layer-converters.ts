import * as tf from '@tensorflow/tfjs-core';
import type { Converter, Converters } from './converter.ts';
import { createValue, listAxes, type TracedValue } from './graph-builder.ts';
import { addInt8Product } from './int8-product.ts';

type Shape4D = [number, number, number, number];

const NCHW = [0, 3, 1, 2];
/** From TensorFlow's [height, width, inputs, outputs]. */
const OIHW = [3, 2, 0, 1];

const getShape4D = ({ shape }: TracedValue) => [...shape] as Shape4D;

function getWindowAttributes({ padInfo, ...info }: tf.backend_util.Conv2DInfo) {
  return {
    kernel_shape: [info.filterHeight, info.filterWidth],
    strides: [info.strideHeight, info.strideWidth],
    pads: [padInfo.top, padInfo.left, padInfo.bottom, padInfo.right],
  };
}

const convertConvolution: Converter<tf.FusedConv2DAttrs> = ({ graph }, { x, filter, bias }, attributes) => {
  const { strides, dilations, pad, activation = 'linear' } = attributes;
  if (activation !== 'linear' && activation !== 'relu') throw new Error(`Cannot trace the activation ${activation}.`);
  const info = tf.backend_util.computeConv2DInfo(getShape4D(x), getShape4D(filter), strides, dilations, pad);
  const inputs = [graph.toLayout(x, NCHW), graph.toLayout(filter, OIHW), ...(bias ? [bias.name] : [])];
  const name = graph.addNode('Conv', inputs, {
    ...getWindowAttributes(info),
    dilations: [info.dilationHeight, info.dilationWidth],
  });
  return createValue(activation === 'relu' ? graph.addNode('Relu', [name]) : name, info.outShape, NCHW);
};

const convertPooling =
  (operator: string): Converter<tf.MaxPoolAttrs> =>
  ({ graph }, { x }, { filterSize, strides, pad }) => {
    const info = tf.backend_util.computePool2DInfo(getShape4D(x), filterSize, strides, 1, pad);
    const isGlobal = pad === 'valid' && info.filterHeight === info.inHeight && info.filterWidth === info.inWidth;
    const input = graph.toLayout(x, NCHW);
    const name = isGlobal
      ? graph.addNode(`Global${operator}`, [input])
      : graph.addNode(operator, [input], getWindowAttributes(info));
    return createValue(name, info.outShape, NCHW);
  };

/** Swaps the last two axes if `isTransposed`. */
function transposeMatrices(x: TracedValue, isTransposed: boolean): TracedValue {
  if (!isTransposed) return x;
  const rank = x.shape.length;
  const perm = [...listAxes(rank - 2), rank - 1, rank - 2];
  return createValue(
    x.name,
    perm.map((axis) => x.shape[axis]),
    x.axes.map((axis) => perm[axis]),
  );
}

export const LAYER_CONVERTERS: Converters = {
  Conv2D: convertConvolution,
  FusedConv2D: convertConvolution,
  MaxPool: convertPooling('MaxPool'),
  AvgPool: convertPooling('AveragePool'),

  ResizeBilinear({ graph }, { images }, { size, alignCorners, halfPixelCenters }: tf.ResizeBilinearAttrs) {
    const [batch, , , channels] = images.shape;
    const inputs = [graph.toLayout(images, NCHW), '', '', graph.addIntegers([batch, channels, ...size])];
    const cornerMode = alignCorners ? 'align_corners' : 'asymmetric';
    const attributes = { mode: 'linear', coordinate_transformation_mode: halfPixelCenters ? 'half_pixel' : cornerMode };
    return createValue(graph.addNode('Resize', inputs, attributes), [batch, ...size, channels], NCHW);
  },

  BatchMatMul({ graph, int8 }, inputs, { transposeA, transposeB }: tf.BatchMatMulAttrs) {
    const [a, b] = [transposeMatrices(inputs.a, transposeA), transposeMatrices(inputs.b, transposeB)];
    const batchShape = tf.backend_util.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
    const left = graph.toLayout(a);
    const name = (int8 && addInt8Product(graph, left, b)) || graph.addNode('MatMul', [left, graph.toLayout(b)]);
    return createValue(name, [...batchShape, ...a.shape.slice(-2, -1), ...b.shape.slice(-1)]);
  },

  Softmax: ({ graph }, { logits }) => createValue(graph.addNode('Softmax', [graph.toLayout(logits)]), logits.shape),

  LayerNorm({ graph }, { x, gain, bias }, { epsilon }: { epsilon: number }) {
    const shape = x.shape.slice(-1);
    const scale = gain?.name ?? graph.addConstant({ shape, values: new Float32Array(shape[0]).fill(1) });
    const inputs = [graph.toLayout(x), scale, ...(bias ? [bias.name] : [])];
    return createValue(graph.addNode('LayerNormalization', inputs, { epsilon: { float: epsilon } }), x.shape);
  },

  /** In the order of operations that ONNX Runtime fuses into one kernel. */
  Gelu({ graph }, { x }) {
    const erf = graph.addNode('Erf', [graph.addNode('Div', [x.name, graph.addScalar(Math.SQRT2)])]);
    const product = graph.addNode('Mul', [x.name, graph.addNode('Add', [erf, graph.addScalar(1)])]);
    return { ...x, name: graph.addNode('Mul', [product, graph.addScalar(0.5)]) };
  },
};

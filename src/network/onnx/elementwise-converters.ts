import * as tf from '@tensorflow/tfjs-core';
import type { Converter, Converters } from './converter.ts';
import { createValue, listAxes, type TracedValue } from './graph-builder.ts';
import { DATA_TYPES } from './proto.ts';

const getSize = ({ shape }: TracedValue) => tf.util.sizeFromShape([...shape]);

const convertUnary =
  (...operators: string[]): Converter =>
  ({ graph }, { x }) => ({ ...x, name: operators.reduce((name, operator) => graph.addNode(operator, [name]), x.name) });

/** The result keeps the layout of the larger operand. */
const convertBinary =
  (operator: string, dtype?: tf.DataType): Converter =>
  ({ graph }, { a, b }) => {
    const shape = tf.backend_util.assertAndGetBroadcastShape([...a.shape], [...b.shape]);
    const larger = getSize(b) > getSize(a) ? b : a;
    const axes = larger.shape.length === shape.length ? larger.axes : listAxes(shape.length);
    const isRowMajor = axes.every((axis, i) => axis === i);
    // ONNX Runtime fuses a bias only if it has not been expanded.
    const names = [a, b].map((x) => graph.toLayout(x, isRowMajor || x.shape.length === 0 ? undefined : axes));
    return { ...createValue(graph.addNode(operator, names), shape, axes), dtype };
  };

const convertReduction =
  (operator: string): Converter<{ axis: number | number[]; keepDims: boolean; reductionIndices?: number | number[] }> =>
  ({ graph }, { x }, { axis, reductionIndices = axis, keepDims }) => {
    const reduced = tf.util.parseAxisParam(reductionIndices, [...x.shape]);
    const axes = reduced.map((index) => x.axes.indexOf(index));
    // Until opset 18, only ReduceSum takes its axes as an input.
    const name =
      operator === 'ReduceSum'
        ? graph.addNode(operator, [x.name, graph.addIntegers(axes)])
        : graph.addNode(operator, [x.name], { axes });
    const kept = createValue(
      name,
      x.shape.map((size, i) => (reduced.includes(i) ? 1 : size)),
      x.axes,
    );
    if (keepDims) return kept;
    const shape = x.shape.filter((_, i) => !reduced.includes(i));
    return createValue(graph.reshape(graph.toLayout(kept), shape), shape);
  };

export const ELEMENTWISE_CONVERTERS: Converters = {
  Identity: convertUnary(),
  ...Object.fromEntries(
    ['Abs', 'Cos', 'Erf', 'Exp', 'Floor', 'Log', 'Neg', 'Relu', 'Sigmoid', 'Sign', 'Sin', 'Sqrt', 'Tanh'].map(
      (name) => [name, convertUnary(name)],
    ),
  ),
  Rsqrt: convertUnary('Sqrt', 'Reciprocal'),
  Square: ({ graph }, { x }) => ({ ...x, name: graph.addNode('Mul', [x.name, x.name]) }),
  ClipByValue: ({ graph }, { x }, { clipValueMin, clipValueMax }: tf.ClipByValueAttrs) => ({
    ...x,
    name: graph.addNode('Clip', [x.name, graph.addScalar(clipValueMin), graph.addScalar(clipValueMax)]),
  }),
  Cast: ({ graph }, { x }, { dtype }: tf.CastAttrs) => ({
    ...x,
    name: graph.addNode('Cast', [x.name], { to: DATA_TYPES[dtype as 'float32' | 'int32' | 'bool'] }),
    dtype,
  }),
  Add: convertBinary('Add'),
  Sub: convertBinary('Sub'),
  Multiply: convertBinary('Mul'),
  RealDiv: convertBinary('Div'),
  Pow: convertBinary('Pow'),
  Maximum: convertBinary('Max'),
  Minimum: convertBinary('Min'),
  Equal: convertBinary('Equal', 'bool'),
  Greater: convertBinary('Greater', 'bool'),
  Less: convertBinary('Less', 'bool'),
  Mean: convertReduction('ReduceMean'),
  Max: convertReduction('ReduceMax'),
  Min: convertReduction('ReduceMin'),
  Sum: convertReduction('ReduceSum'),
};

import * as tf from '@tensorflow/tfjs-core';
import type { Converters } from './converter.ts';
import { createValue, type TracedValue } from './graph-builder.ts';

const normaliseAxis = (x: TracedValue, axis: number) => tf.util.parseAxisParam(axis, [...x.shape])[0];

/** Reorders a list with one item for each axis of `x.shape` into the layout of the ONNX value. */
const toOnnxOrder = (x: TracedValue, items: readonly number[]) => x.axes.map((axis) => items[axis]);

export const SHAPE_CONVERTERS: Converters = {
  Transpose: (_, { x }, { perm }: tf.TransposeAttrs) =>
    createValue(
      x.name,
      perm.map((axis) => x.shape[axis]),
      x.axes.map((axis) => perm.indexOf(axis)),
    ),

  Reshape({ graph }, { x }, attributes: tf.ReshapeAttrs) {
    const shape = tf.util.inferFromImplicitShape(attributes.shape, tf.util.sizeFromShape([...x.shape]));
    return String(shape) === String(x.shape) ? x : createValue(graph.reshape(graph.toLayout(x), shape), shape);
  },

  ExpandDims({ graph }, { input }, { dim }: tf.ExpandDimsAttrs) {
    const shape = input.shape.toSpliced(dim < 0 ? input.shape.length + dim + 1 : dim, 0, 1);
    return createValue(graph.reshape(graph.toLayout(input), shape), shape);
  },

  Concat({ graph }, inputs, attributes: tf.ConcatAttrs) {
    const parts = Object.values(inputs);
    const [first] = parts;
    const axis = normaliseAxis(first, attributes.axis);
    const names = parts.map((part) => graph.toLayout(part, first.axes));
    const shape = first.shape.with(
      axis,
      parts.reduce((sum, part) => sum + part.shape[axis], 0),
    );
    return createValue(graph.addNode('Concat', names, { axis: first.axes.indexOf(axis) }), shape, first.axes);
  },

  SplitV({ graph }, { x }, attributes: tf.SplitVAttrs) {
    const axis = normaliseAxis(x, attributes.axis);
    const info = { shape: [...x.shape] } as tf.TensorInfo;
    const sizes = tf.backend_util.prepareSplitSize(info, attributes.numOrSizeSplits, axis);
    return graph
      .addMultiOutputNode('Split', [x.name, graph.addIntegers(sizes)], { axis: x.axes.indexOf(axis) }, sizes.length)
      .map((name, i) => createValue(name, x.shape.with(axis, sizes[i]), x.axes));
  },

  Slice({ graph }, { x }, { begin, size }: tf.SliceAttrs) {
    const [starts, shape] = tf.slice_util.parseSliceParams({ shape: [...x.shape] } as tf.TensorInfo, begin, size);
    const limits = [starts, starts.map((start, i) => start + shape[i])];
    const names = limits.map((limit) => graph.addIntegers(toOnnxOrder(x, limit)));
    return createValue(graph.addNode('Slice', [x.name, ...names]), shape, x.axes);
  },

  Tile({ graph }, { x }, { reps }: tf.TileAttrs) {
    const name = graph.addNode('Tile', [x.name, graph.addIntegers(toOnnxOrder(x, reps))]);
    return createValue(
      name,
      x.shape.map((size, i) => size * reps[i]),
      x.axes,
    );
  },

  PadV2({ graph }, { x }, { paddings, constantValue }: tf.PadV2Attrs) {
    const pads = [0, 1].flatMap((side) => x.axes.map((axis) => paddings[axis][side]));
    const name = graph.addNode('Pad', [x.name, graph.addIntegers(pads), graph.addScalar(constantValue)]);
    return createValue(
      name,
      x.shape.map((size, i) => size + paddings[i][0] + paddings[i][1]),
      x.axes,
    );
  },

  GatherV2({ graph }, { x, indices }, attributes: tf.GatherV2Attrs) {
    const axis = normaliseAxis(x, attributes.axis ?? 0);
    const name = graph.addNode('Gather', [graph.toLayout(x), graph.toLayout(indices)], { axis });
    return createValue(name, x.shape.toSpliced(axis, 1, ...indices.shape));
  },

  Fill({ graph }, _, { shape, value, dtype }: tf.FillAttrs) {
    const values = new (dtype === 'int32' ? Int32Array : Float32Array)(tf.util.sizeFromShape(shape)).fill(
      Number(value),
    );
    return { ...createValue(graph.addConstant({ shape, values }), shape), dtype };
  },
};

import type { GraphBuilder, TracedValue } from './graph-builder.ts';
import { DATA_TYPES } from './proto.ts';

/** A smaller product gains less than quantising its input costs. */
const MIN_WEIGHT_COUNT = 1 << 17;
/** On x86 without VNNI, pairs of uint8 × int8 products are summed in int16, where larger levels would saturate. */
const MAX_LEVEL = 64;

/**
 * Emits `input × weights` with int8 weights, scaled per column, and an input that is quantised at run time.
 * Returns undefined unless `weights` is a large constant matrix.
 */
export function addInt8Product(graph: GraphBuilder, input: string, weights: TracedValue): string | undefined {
  const values = graph.getConstant(weights.name)?.values;
  if (!(values instanceof Float32Array) || weights.shape.length !== 2 || values.length < MIN_WEIGHT_COUNT) {
    return undefined;
  }
  const [rowCount, columnCount] = weights.shape;
  const [rowStride, columnStride] = weights.axes[0] === 0 ? [columnCount, 1] : [1, rowCount];
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(columnCount);
  for (let column = 0; column < columnCount; column++) {
    const start = column * columnStride;
    let maximum = 0;
    for (let row = 0; row < rowCount; row++) {
      const magnitude = Math.abs(values[start + row * rowStride]);
      if (magnitude > maximum) maximum = magnitude;
    }
    scales[column] = maximum / MAX_LEVEL;
    const gain = MAX_LEVEL / (maximum || 1);
    for (let row = 0; row < rowCount; row++) {
      // The offset makes truncation round to nearest, which is several times faster than Math.round.
      levels[row * columnCount + column] = ((values[start + row * rowStride] * gain + 128.5) | 0) - 128;
    }
  }
  const [quantised, inputScale, zeroPoint] = graph.addMultiOutputNode('DynamicQuantizeLinear', [input], {}, 3);
  const sums = graph.addNode('MatMulInteger', [
    quantised,
    graph.addConstant({ shape: weights.shape, values: levels }),
    zeroPoint,
    graph.addConstant({ shape: [columnCount], values: new Int8Array(columnCount) }),
  ]);
  const scale = graph.addNode('Mul', [inputScale, graph.addConstant({ shape: [columnCount], values: scales })]);
  return graph.addNode('Mul', [graph.addNode('Cast', [sums], { to: DATA_TYPES.float32 }), scale]);
}

import type { OnnxConstant, OnnxGraph, OnnxNode } from './proto.ts';

/**
 * A value of the graph. A transposition changes only `axes`, and emits a node when an operator needs another layout.
 * TensorFlow.js's NHWC tensors therefore stay NCHW from one ONNX convolution to the next.
 */
export interface TracedValue {
  readonly name: string;
  /** As TensorFlow.js sees it. */
  readonly shape: readonly number[];
  /** Axis `i` of the ONNX value is axis `axes[i]` of `shape`. */
  readonly axes: readonly number[];
}

export const listAxes = (rank: number) => [...Array(rank).keys()];

export const createValue = (
  name: string,
  shape: readonly number[],
  axes: readonly number[] = listAxes(shape.length),
) => ({
  name,
  shape,
  axes,
});

export class GraphBuilder {
  readonly #nodes: OnnxNode[] = [];
  readonly #constants = new Map<string, OnnxConstant>();
  #valueCount = 0;

  #createName(prefix: string): string {
    return `${prefix}_${this.#valueCount++}`;
  }

  addConstant(constant: OnnxConstant): string {
    const name = this.#createName('constant');
    this.#constants.set(name, constant);
    return name;
  }

  getConstant(name: string): OnnxConstant | undefined {
    return this.#constants.get(name);
  }

  addIntegers(values: readonly number[]): string {
    return this.addConstant({ shape: [values.length], values: BigInt64Array.from(values, BigInt) });
  }

  addScalar(value: number): string {
    return this.addConstant({ shape: [], values: Float32Array.of(value) });
  }

  /** Returns the name of the node's output. */
  addNode(operator: string, inputs: string[], attributes: OnnxNode['attributes'] = {}, output?: string): string {
    const outputs = [output ?? this.#createName(operator)];
    this.#nodes.push({ operator, inputs, attributes, outputs });
    return outputs[0];
  }

  addMultiOutputNode(operator: string, inputs: string[], attributes: OnnxNode['attributes'], count: number): string[] {
    const outputs = Array.from({ length: count }, () => this.#createName(operator));
    this.#nodes.push({ operator, inputs, attributes, outputs });
    return outputs;
  }

  /** Returns the name of `value` in the layout `axes`. Missing leading axes are added, as in broadcasting. */
  toLayout(value: TracedValue, axes: readonly number[] = listAxes(value.shape.length)): string {
    const addedCount = axes.length - value.shape.length;
    const shape = [...Array(addedCount).fill(1), ...value.shape];
    const current = [...listAxes(addedCount), ...value.axes.map((axis) => axis + addedCount)];
    const expanded =
      addedCount > 0
        ? this.reshape(
            value.name,
            current.map((axis) => shape[axis]),
          )
        : value.name;
    if (String(current) === String(axes)) return expanded;
    const listLongAxes = (order: readonly number[]) => String(order.filter((axis) => shape[axis] > 1));
    if (listLongAxes(current) === listLongAxes(axes))
      return this.reshape(
        value.name,
        axes.map((axis) => shape[axis]),
      );
    return this.addNode('Transpose', [expanded], { perm: axes.map((axis) => current.indexOf(axis)) });
  }

  reshape(name: string, shape: readonly number[]): string {
    return this.addNode('Reshape', [name, this.addIntegers(shape)]);
  }

  /** Omits the nodes and constants on which no output depends. */
  build(inputs: OnnxGraph['inputs'], outputs: OnnxGraph['outputs']): OnnxGraph {
    const required = new Set(outputs.keys());
    const nodes = this.#nodes.toReversed().filter((node) => {
      if (!node.outputs.some((name) => required.has(name))) return false;
      for (const name of node.inputs) required.add(name);
      return true;
    });
    const constants = new Map(this.#constants.entries().filter(([name]) => required.has(name)));
    return { nodes: nodes.reverse(), constants, inputs, outputs };
  }
}

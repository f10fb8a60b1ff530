import { PbfWriter } from 'pbf';
import type { HostTensor, TensorSpec } from '../host-tensor.ts';

// Field numbers are those of onnx.proto. Opset 17 is the first with LayerNormalization, and loads in ONNX Runtime 1.13.
const IR_VERSION = 8;
const OPSET_VERSION = 17;

/** TensorProto.DataType. */
export const DATA_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;

export interface OnnxConstant {
  readonly shape: readonly number[];
  readonly values: HostTensor['values'] | Int8Array | BigInt64Array;
}

/** A bare number is an integer attribute. */
export type OnnxAttribute = number | string | readonly number[] | { readonly float: number };

export interface OnnxNode {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes: Readonly<Record<string, OnnxAttribute>>;
}

export interface OnnxGraph {
  readonly nodes: readonly OnnxNode[];
  readonly constants: ReadonlyMap<string, OnnxConstant>;
  readonly inputs: ReadonlyMap<string, TensorSpec>;
  readonly outputs: ReadonlyMap<string, TensorSpec>;
}

/** Serialises a ModelProto. */
export function encodeOnnxModel(graph: OnnxGraph, metadata: Record<string, string> = {}): Uint8Array<ArrayBuffer> {
  const constantBytes = graph.constants.values().reduce((sum, { values }) => sum + values.byteLength, 0);
  const pbf = new PbfWriter(new Uint8Array(constantBytes + 2 ** 18));
  pbf.writeVarintField(1, IR_VERSION);
  pbf.writeStringField(2, 'Rooftrace');
  pbf.writeMessage(7, writeGraph, graph);
  pbf.writeMessage(8, (version) => pbf.writeVarintField(2, version), OPSET_VERSION);
  const writeEntry = ([key, value]: [string, string]) => {
    pbf.writeStringField(1, key);
    pbf.writeStringField(2, value);
  };
  for (const entry of Object.entries(metadata)) pbf.writeMessage(14, writeEntry, entry);
  return pbf.finish() as Uint8Array<ArrayBuffer>;
}

function writeGraph({ nodes, constants, inputs, outputs }: OnnxGraph, pbf: PbfWriter): void {
  for (const node of nodes) pbf.writeMessage(1, writeNode, node);
  pbf.writeStringField(2, 'traced');
  for (const constant of constants) pbf.writeMessage(5, writeTensor, constant);
  for (const input of inputs) pbf.writeMessage(11, writeValueInfo, input);
  for (const output of outputs) pbf.writeMessage(12, writeValueInfo, output);
}

function writeNode({ operator, inputs, outputs, attributes }: OnnxNode, pbf: PbfWriter): void {
  for (const name of inputs) pbf.writeStringField(1, name);
  for (const name of outputs) pbf.writeStringField(2, name);
  pbf.writeStringField(4, operator);
  for (const attribute of Object.entries(attributes)) pbf.writeMessage(5, writeAttribute, attribute);
}

function writeAttribute([name, value]: [string, OnnxAttribute], pbf: PbfWriter): void {
  const writeType = (type: number) => pbf.writeVarintField(20, type);
  pbf.writeStringField(1, name);
  if (typeof value === 'number') {
    pbf.writeVarintField(3, value);
    writeType(2);
  } else if (typeof value === 'string') {
    pbf.writeStringField(4, value);
    writeType(3);
  } else if ('float' in value) {
    pbf.writeFloatField(2, value.float);
    writeType(1);
  } else {
    pbf.writePackedVarint(8, [...value]);
    writeType(7);
  }
}

function getDataType(values: OnnxConstant['values']): keyof typeof DATA_TYPES {
  if (values instanceof Float32Array) return 'float32';
  if (values instanceof Int32Array) return 'int32';
  if (values instanceof Int8Array) return 'int8';
  return values instanceof BigInt64Array ? 'int64' : 'uint8';
}

/** Serialises a TensorProto. */
export function writeTensor([name, { shape, values }]: [string, OnnxConstant], pbf: PbfWriter): void {
  pbf.writePackedVarint(1, [...shape]);
  pbf.writeVarintField(2, DATA_TYPES[getDataType(values)]);
  pbf.writeStringField(8, name);
  pbf.writeBytesField(9, new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
}

function writeValueInfo([name, { dtype, shape }]: [string, TensorSpec], pbf: PbfWriter): void {
  const writeShape = () => {
    for (const size of shape) pbf.writeMessage(1, () => pbf.writeVarintField(1, size), null);
  };
  const writeTensorType = () => {
    pbf.writeVarintField(1, DATA_TYPES[dtype]);
    pbf.writeMessage(2, writeShape, null);
  };
  pbf.writeStringField(1, name);
  pbf.writeMessage(2, () => pbf.writeMessage(1, writeTensorType, null), null);
}

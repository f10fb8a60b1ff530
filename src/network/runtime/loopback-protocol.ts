import { PbfReader, PbfWriter } from 'pbf';
import type { HostTensor } from '../host-tensor.ts';
import { DATA_TYPES, writeTensor } from '../onnx/proto.ts';

// GET  /inference/         204 with the marker header, if the server has a native runtime
// GET  /inference/SHA256   204 if that graph is stored, and otherwise 404
// PUT  /inference/SHA256   stores a traced ONNX graph under its hash
// POST /inference/SHA256   runs that graph on the body's tensors; 404 if it is not stored
export const INFERENCE_PATH = '/inference/';

/** On every request, which makes browsers preflight it from other origins, and on every response. */
export const MARKER_HEADER = 'rooftrace-inference';

const ARRAY_TYPES: Partial<Record<number, new (buffer: ArrayBuffer) => HostTensor['values']>> = {
  [DATA_TYPES.float32]: Float32Array,
  [DATA_TYPES.int32]: Int32Array,
  [DATA_TYPES.uint8]: Uint8Array,
};

export const hashGraph = async (graph: Uint8Array<ArrayBuffer>) =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', graph)).toHex();

/** A protocol buffer whose field 1 repeats ONNX's TensorProto. */
export function encodeTensors(tensors: readonly HostTensor[]): Uint8Array<ArrayBuffer> {
  const pbf = new PbfWriter(new Uint8Array(tensors.reduce((sum, { values }) => sum + values.byteLength + 128, 0)));
  for (const tensor of tensors) pbf.writeMessage(1, writeTensor, ['', tensor]);
  return pbf.finish() as Uint8Array<ArrayBuffer>;
}

export function decodeTensors(bytes: Uint8Array): HostTensor[] {
  const pbf = new PbfReader(bytes);
  const tensors: HostTensor[] = [];
  pbf.readFields(() => {
    const shape: number[] = [];
    let dataType = 0;
    let data: Uint8Array = new Uint8Array();
    pbf.readMessage((field) => {
      if (field === 1) pbf.readPackedVarint(shape);
      if (field === 2) dataType = pbf.readVarint();
      if (field === 9) data = pbf.readBytes();
    }, null);
    const ArrayType = ARRAY_TYPES[dataType];
    if (!ArrayType) throw new Error(`Unsupported tensor data type ${dataType}.`);
    // The copy aligns the values.
    tensors.push({ shape, values: new ArrayType(new Uint8Array(data).buffer) });
  }, null);
  return tensors;
}

import { PbfReader } from 'pbf';

/** Calls `visit` for each occurrence of the nested message at `path`, a list of field numbers. */
function visitMessages(bytes: Uint8Array, [number, ...rest]: readonly number[], visit: (bytes: Uint8Array) => void) {
  if (number === undefined) return visit(bytes);
  new PbfReader(bytes).readFields((field, _, pbf) => {
    if (field === number) visitMessages(pbf.readBytes(), rest, visit);
  }, null);
}

/** Reads the StringStringEntryProto messages at `path`. */
function readEntries(model: Uint8Array, path: readonly number[]): [key: string, value: string][] {
  const entries: [string, string][] = [];
  visitMessages(model, path, (bytes) => {
    const entry: [string, string] = ['', ''];
    new PbfReader(bytes).readFields((field, _, pbf) => {
      if (field === 1 || field === 2) entry[field - 1] = pbf.readString();
    }, null);
    entries.push(entry);
  });
  return entries;
}

/** ModelProto.metadata_props, which ONNX Runtime's JavaScript API does not expose. */
export const readOnnxMetadata = (model: Uint8Array) => Object.fromEntries(readEntries(model, [14]));

/** The files that ModelProto.graph.initializer.external_data names, relative to the model's directory. */
export function listExternalDataPaths(model: Uint8Array): string[] {
  return [...new Set(readEntries(model, [7, 5, 13]).flatMap(([key, value]) => (key === 'location' ? [value] : [])))];
}

/** The field numbers that a message may have. A nested object restricts that field's own message. */
interface AllowedFields {
  readonly [field: number]: AllowedFields | true;
}

const ATTRIBUTE_FIELDS: AllowedFields = { 1: true, 2: true, 3: true, 4: true, 8: true, 20: true };
const NODE_FIELDS: AllowedFields = { 1: true, 2: true, 4: true, 5: ATTRIBUTE_FIELDS };
const TENSOR_FIELDS: AllowedFields = { 1: true, 2: true, 8: true, 9: true };
const GRAPH_FIELDS: AllowedFields = { 1: NODE_FIELDS, 2: true, 5: TENSOR_FIELDS, 11: true, 12: true };
const MODEL_FIELDS: AllowedFields = { 1: true, 2: true, 7: GRAPH_FIELDS, 8: true };
const LENGTH_DELIMITED = 2;

function assertFields(bytes: Uint8Array, allowed: AllowedFields): void {
  new PbfReader(bytes).readFields((field, _, pbf) => {
    const rule = allowed[field];
    if (rule === true) return;
    if (!rule || pbf.type !== LENGTH_DELIMITED) throw new Error(`Field ${field} is not part of a traced graph.`);
    assertFields(pbf.readBytes(), rule);
  }, null);
}

/**
 * Throws if `model` has a field that the tracer never writes. That excludes external data, subgraphs and operators of
 * other domains, through which a model could make the runtime read files.
 */
export const assertTracedModel = (model: Uint8Array) => assertFields(model, MODEL_FIELDS);

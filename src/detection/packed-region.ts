import type { Run } from './regions.ts';

/** A region's runs in two arrays, which are far cheaper to post to a worker than an object and a buffer per run. */
export interface PackedRegion {
  /** For each run: `y`, `start`, `end`, and the offset after its last value. */
  readonly fields: Int32Array;
  readonly values: Uint8Array;
}

const FIELD_COUNT = 4;

export function packRegion(runs: readonly Run[]): PackedRegion {
  const fields = new Int32Array(FIELD_COUNT * runs.length);
  const values = new Uint8Array(runs.reduce((sum, run) => sum + run.values.length, 0));
  let offset = 0;
  for (const [i, run] of runs.entries()) {
    values.set(run.values, offset);
    offset += run.values.length;
    fields.set([run.y, run.start, run.end, offset], FIELD_COUNT * i);
  }
  return { fields, values };
}

export function unpackRegion({ fields, values }: PackedRegion): Run[] {
  const runs: Run[] = [];
  for (let i = 0, offset = 0; i < fields.length; offset = fields[i + 3], i += FIELD_COUNT) {
    runs.push({
      y: fields[i],
      start: fields[i + 1],
      end: fields[i + 2],
      values: values.subarray(offset, fields[i + 3]),
    });
  }
  return runs;
}

import { RooftraceError } from '../i18n/error.ts';
import type { ByteSource } from './files.ts';

// Each read is a system call or an HTTP request, so these helpers coalesce small reads into large ones.

export interface ByteRange {
  readonly offset: number;
  readonly length: number;
}

const PAGE_BYTES = 65_536;
const MAX_GAP_BYTES = 4096;

/** Adds a read-ahead buffer, for parsers that make small reads at nearby offsets. */
export function createBufferedSource(file: ByteSource): ByteSource {
  let page = { offset: 0, bytes: new Uint8Array() };
  return {
    ...file,
    async read(offset, length) {
      let bufferedPage = page;
      if (
        offset < bufferedPage.offset ||
        Math.min(offset + length, file.size) > bufferedPage.offset + bufferedPage.bytes.length
      ) {
        bufferedPage = { offset, bytes: await file.read(offset, length + PAGE_BYTES) };
        page = bufferedPage;
      }
      return bufferedPage.bytes.slice(offset - bufferedPage.offset, offset - bufferedPage.offset + length);
    },
  };
}

/** Returns the bytes of each range, coalescing adjacent ranges into one read. They may be views of `buffer`. */
export async function readRanges(
  file: ByteSource,
  ranges: readonly ByteRange[],
  buffer?: Uint8Array<ArrayBuffer>,
): Promise<Uint8Array<ArrayBuffer>[]> {
  const runs: { start: number; end: number; rangeIndices: number[] }[] = [];
  for (const i of [...ranges.keys()].sort((a, b) => ranges[a].offset - ranges[b].offset)) {
    const { offset, length } = ranges[i];
    if (length === 0) continue;
    if (offset > (runs.at(-1)?.end ?? -Infinity) + MAX_GAP_BYTES)
      runs.push({ start: offset, end: 0, rangeIndices: [] });
    const run = runs[runs.length - 1];
    run.end = Math.max(run.end, offset + length);
    run.rangeIndices.push(i);
  }
  const results = ranges.map(() => new Uint8Array());
  let unusedBuffer = buffer;
  const readRun = async ({ start, end, rangeIndices }: (typeof runs)[number]) => {
    const runBuffer = unusedBuffer;
    unusedBuffer = unusedBuffer?.subarray(end - start);
    const bytes = await file.read(start, end - start, runBuffer);
    if (bytes.length < end - start) throw new RooftraceError('source.changed', { fileName: file.name });
    for (const i of rangeIndices) results[i] = bytes.subarray(ranges[i].offset - start).subarray(0, ranges[i].length);
  };
  await Promise.all(runs.map(readRun));
  return results;
}

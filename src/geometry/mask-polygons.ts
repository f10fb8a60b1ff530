import { RooftraceError } from '../i18n/error.ts';
import type { Point, Polygon, Ring } from './polygon.ts';
import { traceOutline } from './trace.ts';

export interface MaskRegion {
  readonly value: number;
  /** Along pixel edges, with a vertex at each turn. */
  readonly polygon: Polygon;
}

/** `end` is exclusive. The runs of one region share one list. */
interface Run {
  readonly value: number;
  readonly y: number;
  readonly start: number;
  readonly end: number;
  region: Run[];
}

const MAX_REGION_PIXELS = 2 ** 28;

/**
 * Returns a function that takes a mask's rows from the top, followed by an empty row. It returns each 4-connected region
 * of one nonzero value as soon as that region ends, so the mask is never held in memory.
 */
export function createMaskTracer(): (row: ArrayLike<number>) => MaskRegion[] {
  let above: Run[] = [];
  let y = 0;
  return (row) => {
    const runs = encodeRuns(row, y++);
    let first = 0;
    for (const run of runs) {
      while (above[first]?.end <= run.start) first++;
      for (let i = first; above[i]?.start < run.end; i++)
        if (above[i].value === run.value) mergeRegions(run.region, above[i].region);
    }
    const open = new Set(runs.map(({ region }) => region));
    const closed = new Set(above.map(({ region }) => region).filter((region) => !open.has(region)));
    above = runs;
    return [...closed].map(traceRegion);
  };
}

export function traceMaskRegions({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: Int32Array;
}): MaskRegion[] {
  const traceRow = createMaskTracer();
  return Array.from({ length: height + 1 }, (_, y) => traceRow(data.subarray(y * width, (y + 1) * width))).flat();
}

function encodeRuns(row: ArrayLike<number>, y: number): Run[] {
  const runs: Run[] = [];
  for (let start = 0, end = 0; start < row.length; start = end) {
    const value = row[start];
    while (end < row.length && row[end] === value) end++;
    if (value === 0) continue;
    const run: Run = { value, y, start, end, region: [] };
    run.region.push(run);
    runs.push(run);
  }
  return runs;
}

function mergeRegions(a: Run[], b: Run[]): void {
  if (a === b) return;
  const [small, large] = a.length < b.length ? [a, b] : [b, a];
  for (const run of small) {
    run.region = large;
    large.push(run);
  }
}

function traceRegion(runs: readonly Run[]): MaskRegion {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const { y, start, end } of runs) {
    [left, top, right, bottom] = [
      Math.min(left, start),
      Math.min(top, y),
      Math.max(right, end),
      Math.max(bottom, y + 1),
    ];
  }
  const [width, height] = [right - left, bottom - top];
  if (width * height > MAX_REGION_PIXELS) throw new RooftraceError('geometry.regionTooLarge', { width, height });
  const inside = new Uint8Array(width * height);
  for (const { y, start, end } of runs)
    inside.fill(1, (y - top) * width + start - left, (y - top) * width + end - left);
  const rings = traceOutline(width, height, (x, y) => x >= 0 && x < width && inside[y * width + x] === 1);
  return {
    value: runs[0].value,
    polygon: rings.map((ring) => removeCollinearVertices(ring).map(([x, y]): Point => [left + x, top + y])),
  };
}

function removeCollinearVertices(ring: Ring): Ring {
  return ring.filter((_, i) => {
    const [before, after] = [ring[(i + ring.length - 1) % ring.length], ring[(i + 1) % ring.length]];
    return before[0] !== after[0] && before[1] !== after[1];
  });
}

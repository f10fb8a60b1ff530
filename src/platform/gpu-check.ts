import { readDeviceRecord, writeDeviceRecord } from '#platform/device-store';
import { getErrorDetail } from '../i18n/error.ts';

/** One small tile of a workload, computed on both the GPU and the CPU. */
export interface GpuComparison {
  /** The largest difference between the two results, relative to their range. */
  readonly relativeError: number;
  readonly gpuMilliseconds: number;
  /** With all cores at work, each on its own tile. */
  readonly cpuMilliseconds: number;
}

export type GpuCheck =
  | ({ readonly verdict: 'passed' | 'disagrees' | 'slower' } & GpuComparison)
  | { readonly verdict: 'failed'; readonly detail: string };

/** What was checked. A result holds only for one adapter against one CPU runtime. */
export type GpuCheckKey = readonly [workload: 'network' | 'shadows', gpu: string, cpu: string];

const MAX_RELATIVE_ERROR = 0.01;

function judgeComparison(comparison: GpuComparison): GpuCheck {
  // The negation makes NaN disagree.
  if (!(comparison.relativeError <= MAX_RELATIVE_ERROR)) return { ...comparison, verdict: 'disagrees' };
  return { ...comparison, verdict: comparison.gpuMilliseconds < comparison.cpuMilliseconds ? 'passed' : 'slower' };
}

export function readGpuCheck(key: GpuCheckKey): Promise<GpuCheck | undefined> {
  return (readDeviceRecord(key.join(' ')) as Promise<GpuCheck | undefined>).catch(() => undefined);
}

/** Returns the stored check, unless there is none or `isRerun` is set: then it runs `compare` and stores the result. */
export function checkGpu(key: GpuCheckKey, compare: () => Promise<GpuComparison>, isRerun = false): Promise<GpuCheck> {
  // One lock for all checks: workers that start together run a check once, and no two checks disturb each other's times.
  return navigator.locks.request('rooftrace/gpu-check', async () => {
    const stored = isRerun ? undefined : await readGpuCheck(key);
    if (stored) return stored;
    const check = await compare().then(
      judgeComparison,
      (error): GpuCheck => ({ verdict: 'failed', detail: getErrorDetail(error) }),
    );
    await writeDeviceRecord(key.join(' '), check).catch(() => {});
    return check;
  });
}

export async function measureMilliseconds(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/** The largest absolute difference over `expected`'s length. NaN if either array has one. */
export function findMaxDifference(expected: ArrayLike<number>, actual: ArrayLike<number>): number {
  let maximum = 0;
  for (let i = 0; i < expected.length; i++) maximum = Math.max(maximum, Math.abs(expected[i] - actual[i]));
  return maximum;
}

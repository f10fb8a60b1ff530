import { expect, test, vi } from 'vitest';
import { requestGpu } from './gpu.ts';
import { checkGpu } from './gpu-check.ts';

vi.mock('#platform/device-store', () => {
  const records = new Map();
  return {
    readDeviceRecord: async (key) => records.get(key),
    writeDeviceRecord: async (key, record) => void records.set(key, record),
  };
});

const PASSING = { relativeError: 1e-5, gpuMilliseconds: 5, cpuMilliseconds: 50 };

test.each([
  ['passed', async () => PASSING],
  ['slower', async () => ({ ...PASSING, gpuMilliseconds: 51 })],
  ['disagrees', async () => ({ ...PASSING, relativeError: 0.02 })],
  ['disagrees', async () => ({ ...PASSING, relativeError: Number.NaN })],
  ['failed', () => Promise.reject(new Error('The device was lost.'))],
])('checkGpu gives the verdict %s: %#', async (verdict, compare) => {
  expect(await checkGpu(['network', 'adapter', 'cpu'], compare, true)).toMatchObject({ verdict });
});

test('checkGpu compares once for each adapter, even for concurrent callers, until a rerun is requested', async () => {
  const compare = vi.fn(async () => PASSING);
  await Promise.all(['a', 'a', 'b'].map((adapter) => checkGpu(['shadows', adapter, 'cpu'], compare)));
  expect(compare).toHaveBeenCalledTimes(2);
  await checkGpu(['shadows', 'a', 'cpu'], compare, true);
  expect(compare).toHaveBeenCalledTimes(3);
});

test('requestGpu selects the CPU if the adapter has no info', async () => {
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => ({}) } });
  expect(await requestGpu('auto').finally(vi.unstubAllGlobals)).toBeUndefined();
});

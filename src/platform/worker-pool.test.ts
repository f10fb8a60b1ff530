import { beforeEach, expect, test, vi } from 'vitest';
import { MEMORY_BUDGET_BYTES } from './memory-budget.ts';
import { createWorkerPool } from './worker-pool.ts';

const threads = vi.hoisted(() => new Set());
vi.mock('#platform/workers', async () => {
  const { createWorkerHandle } = await import('./workers.ts');
  const startWorker = (_, signal) => {
    const api = {};
    threads.add(api);
    return createWorkerHandle(api, () => threads.delete(api), signal);
  };
  return { getCoreCount: () => 8, startWorker };
});
beforeEach(() => expect(threads.size).toBe(0));

/** With its base memory, a worker of this request takes an eighth of the budget. */
const LARGE_REQUEST = { maxCount: 100, bytesPerWorker: MEMORY_BUDGET_BYTES / 8 - 2 ** 26 };

test('a pool has at most one worker for each core, and reuses them', async () => {
  const initialize = vi.fn();
  await using pool = createWorkerPool('url', { initialize });
  const first = await pool.acquire({ maxCount: 2 });
  const second = await pool.acquire({ maxCount: 100 });
  expect([second.length, initialize.mock.calls.length]).toEqual([8, 8]);
  expect(await pool.acquire({ maxCount: 1 })).toEqual([first[0]]);
  expect(threads.size).toBe(1);
});

test('concurrent pools share one memory budget, and each gets a worker even when it is exhausted', async () => {
  await using first = createWorkerPool('url');
  await using third = createWorkerPool('url');
  expect(await first.acquire(LARGE_REQUEST)).toHaveLength(4);
  {
    await using second = createWorkerPool('url');
    expect(await second.acquire(LARGE_REQUEST)).toHaveLength(4);
    expect(await third.acquire(LARGE_REQUEST)).toHaveLength(1);
  }
  expect(await third.acquire(LARGE_REQUEST)).toHaveLength(4);
});

test('aborting the signal stops the workers and rejects their pending calls', async () => {
  const controller = new AbortController();
  await using pool = createWorkerPool('url', { signal: controller.signal });
  const [worker] = await pool.acquire({ maxCount: 2 });
  const pending = worker.call(() => new Promise(() => {}));
  controller.abort(new Error('cancelled'));
  await expect(pending).rejects.toThrow('cancelled');
  await expect(pool.acquire({ maxCount: 2 })).rejects.toThrow('cancelled');
  expect(threads.size).toBe(0);
});

test('a pool keeps to half of the budget where locks are denied', async () => {
  using _ = vi.spyOn(navigator.locks, 'request').mockRejectedValue(new DOMException('Denied.', 'SecurityError'));
  await using pool = createWorkerPool('url');
  expect(await pool.acquire(LARGE_REQUEST)).toHaveLength(4);
});

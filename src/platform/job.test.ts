import { expect, test } from 'vitest';
import { createRemainingTimeEstimator, runOnWorkers, splitEvenly } from './job.ts';

test('the remaining time follows the rate after start-up', () => {
  let time = 0;
  const estimate = createRemainingTimeEstimator(() => time);
  const estimateAt = (seconds, done) => {
    time = seconds * 1000;
    return estimate({ done, total: 10 });
  };
  expect([estimateAt(0, 0), estimateAt(30, 1), estimateAt(34, 3)]).toEqual([undefined, undefined, 14]);
});

test('runOnWorkers starts no item after its AbortSignal is aborted', async () => {
  const controller = new AbortController();
  const started = [];
  const processItem = async (_, item) => {
    if (started.push(item) === 3) controller.abort();
  };
  const result = runOnWorkers(['a', 'b'], [1, 2, 3, 4, 5], processItem, { signal: controller.signal });
  await expect(result).rejects.toThrow('aborted');
  expect(started).toEqual([1, 2, 3]);
});

test('runOnWorkers gives a worker one item at a time, and starts none after a failure', async () => {
  const busy = new Set();
  const started = [];
  const processItem = async (worker, item) => {
    expect(busy.has(worker)).toBe(false);
    busy.add(worker);
    started.push(item);
    if (item === 4) throw new Error('item 4');
    await new Promise((resolve) => setTimeout(resolve, worker === 'slow' ? 50 : 0));
    busy.delete(worker);
  };
  await expect(runOnWorkers(['slow', 'fast'], [1, 2, 3, 4, 5, 6], processItem)).rejects.toThrow('item 4');
  await new Promise((resolve) => setTimeout(resolve, 60));
  expect(started).toEqual([1, 2, 3, 4]);
});

test('splitEvenly returns contiguous runs', () => {
  expect(splitEvenly([1, 2, 3, 4, 5], 3)).toEqual([[1, 2], [3, 4], [5]]);
});

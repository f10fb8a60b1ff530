import { expect, test } from 'vitest';
import { createBatcher } from './batcher.ts';

test('createBatcher starts at once, then runs full batches, with at most two in flight', async () => {
  const batches = [];
  let inFlightCount = 0;
  let maxInFlightCount = 0;
  const double = createBatcher({
    getBatchSize: () => 3,
    async runBatch(items) {
      batches.push(items);
      maxInFlightCount = Math.max(maxInFlightCount, ++inFlightCount);
      await new Promise(setImmediate);
      inFlightCount--;
      return items.map((item) => 2 * item);
    },
  });
  const items = [...Array(9).keys()];
  expect(await Promise.all(items.map(double))).toEqual(items.map((item) => 2 * item));
  expect(batches).toEqual([[0], [1, 2, 3], [4, 5, 6], [7], [8]]);
  expect(maxInFlightCount).toBe(2);
});

test('a failed batch rejects only its own calls', async () => {
  const run = createBatcher({
    getBatchSize: () => 2,
    runBatch: async (items) => (items.includes(1) ? Promise.reject(new Error('The device was lost.')) : items),
  });
  const results = await Promise.allSettled([0, 1, 2, 3].map(run));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
});

import { expect, test } from 'vitest';
import { createTileScheduler } from './schedule.ts';
import { listTiles, planTiling } from './tiling.ts';

test.each([
  [false, '00 01 10 11 20 21'],
  [true, '00 10 01 11 20 21'],
])('two workers in turn, by rows: %s', (byRows, order) => {
  const [tiles, workers] = [listTiles(planTiling({ width: 1000, height: 1500 }, { tile: 576 })), [{}, {}]];
  const next = createTileScheduler(tiles, byRows);
  expect(
    tiles
      .map((_, i) => next(workers[i % 2]))
      .map(({ row, column }) => `${row}${column}`)
      .join(' '),
  ).toBe(order);
});

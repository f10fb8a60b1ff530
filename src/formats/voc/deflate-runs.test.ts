import { inflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { deflateRuns } from './deflate-runs.ts';

function expectRoundTrip(rows) {
  const mask = { width: rows[0].length, height: rows.length, data: Uint8Array.from(rows.flat()) };
  expect(inflateSync(deflateRuns(mask)).equals(Buffer.from(rows.flatMap((row) => [0, ...row])))).toBe(true);
}

test('zlib reads a run of every length and value', () => {
  for (let length = 1; length < 600; length++) expectRoundTrip([Array(length).fill(length % 256)]);
});

test('zlib reads any rows of runs', async () => {
  const runs = fc.array(fc.tuple(fc.nat(255), fc.integer({ min: 1, max: 700 })), { minLength: 1 });
  const property = fc.property(runs, (list) => {
    const row = list.flatMap(([value, length]) => Array(length).fill(value));
    expectRoundTrip([row, row.toReversed(), row]);
  });
  await fc.assert(property, { seed: 1 });
});

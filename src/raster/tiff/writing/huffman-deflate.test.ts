import { inflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../platform/random.ts';
import { deflateLiterals } from './huffman-deflate.ts';

const roundTrips = (bytes) => inflateSync(deflateLiterals(new Int32Array(bytes.buffer))).equals(bytes);

test('zlib inflates the output, for any length and skew of the byte distribution', async () => {
  const property = fc.property(fc.nat(20_000), fc.nat(40), (wordCount, skew) => {
    const random = createSeededRandom(wordCount);
    return roundTrips(Uint8Array.from({ length: 4 * wordCount }, () => 255 - 255 * random() ** skew));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the checksum does not overflow on a tile of maximal bytes', () => {
  expect(roundTrips(new Uint8Array(2 ** 18).fill(255))).toBe(true);
});

test('16 equally likely byte values take about 4 bits each', () => {
  const random = createSeededRandom(1);
  const bytes = Uint8Array.from({ length: 2 ** 18 }, () => 16 * random());
  expect(deflateLiterals(new Int32Array(bytes.buffer)).length / bytes.length).toBeLessThan(0.53);
});

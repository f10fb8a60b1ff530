import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createBlobSource } from '../../platform/files.ts';
import { createSeededRandom } from '../../platform/random.ts';
import { readDirectories } from './directory.ts';
import { createLzwDecoder } from './lzw.ts';

const decode = createLzwDecoder();

async function compressWithLibtiff(bytes) {
  const tiff = await sharp(bytes, { raw: { width: bytes.length / 3, height: 1, channels: 3 } })
    .tiff({ compression: 'lzw', predictor: 'none' })
    .toBuffer();
  const [{ offsets, byteCounts }] = await readDirectories(createBlobSource(new File([tiff], 'row.tif')));
  return tiff.subarray(offsets[0], offsets[0] + byteCounts[0]);
}

test('decodes what libtiff encoded, through full tables and long repeats', async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 20_000 }),
    fc.constantFrom(1, 2, 7, 256),
    fc.nat(),
    async (pixels, symbols, seed) => {
      const random = createSeededRandom(seed);
      const bytes = Buffer.from(Array.from({ length: pixels * 3 }, () => Math.floor(random() * symbols)));
      expect(bytes.equals(decode(await compressWithLibtiff(bytes), bytes.length))).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('returns fewer bytes for a truncated stream, and rejects an undefined code', async () => {
  const stream = await compressWithLibtiff(Buffer.from('abcdefghijkl'));
  expect(decode(stream.subarray(0, 5), 12)).toHaveLength(3);
  expect(() => decode(Uint8Array.of(0x80, 0x7f, 0xff), 4)).toThrow('invalid LZW code');
});

test('keeps decoding 12-bit codes when the table fills without a clear code', () => {
  const literals = Array.from({ length: 5000 }, (_, i) => i % 251);
  const getWidth = (index) => Math.min(12, (258 + index).toString(2).length);
  // The last code is entry 258, which holds the first two literals.
  const codes = [...literals, 258].map((code, index) => code.toString(2).padStart(getWidth(index), '0'));
  const octets = `100000000${codes.join('')}`.match(/.{1,8}/g);
  const stream = Uint8Array.from(octets, (bits) => Number.parseInt(bits.padEnd(8, '0'), 2));
  expect([...decode(stream, 5002)]).toEqual([...literals, 0, 1]);
});

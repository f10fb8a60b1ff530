import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { openFile } from '#platform/files';
import { createBlobSource } from './files.ts';
import { createBufferedSource, readRanges } from './ranges.ts';
import { startRangeServer } from './server.fixture.ts';

const bytes = Uint8Array.from({ length: 200_000 }, (_, i) => i % 251);
const server = await startRangeServer(bytes);
afterAll(server.close);

test('coalesced and buffered reads return the bytes of each range', async () => {
  const file = createBlobSource(new File([bytes], 'a'));
  const ranges = fc.array(fc.record({ offset: fc.nat(190_000), length: fc.nat(9000) }));
  const property = fc.asyncProperty(ranges, async (list) => {
    const buffered = createBufferedSource(file);
    for (const [i, read] of (await readRanges(file, list)).entries()) {
      const { offset, length } = list[i];
      const expected = Buffer.from(bytes.subarray(offset, offset + length));
      expect([expected.equals(read), expected.equals(await buffered.read(offset, length))]).toEqual([true, true]);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('ranges that are read into a reused buffer do not overlap, whether or not they fit in it', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'rooftrace-'));
  await writeFile(join(directory.path, 'a'), bytes);
  const file = await openFile(join(directory.path, 'a'));
  const buffer = new Uint8Array(20_000);
  const ranges = fc.array(fc.record({ offset: fc.nat(190_000), length: fc.nat(9000) }));
  const property = fc.asyncProperty(ranges, async (list) => {
    const expected = list.map(({ offset, length }) => bytes.subarray(offset, offset + length).toHex());
    expect((await readRanges(file, list, buffer)).map((range) => range.toHex())).toEqual(expected);
  });
  await fc.assert(property, { seed: 1 });
});

test('a URL is read in ranges, and named without its query', async () => {
  const file = await openFile(`${server.origin}/a/%E6%9D%91+100%.tif?signature=secret/x`);
  expect(file).toMatchObject({ name: '村+100%.tif', size: 200_000 });
  expect(await file.read(199_990, 50)).toEqual(bytes.subarray(199_990));
  expect(server.sent).toBe(11);
});

test.each([
  ['whole', { code: 'url.rangesUnsupported' }],
  ['missing', { code: 'url.httpError', parameters: { fileName: 'a.tif', status: 404 } }],
])('a server that sends no range is rejected with the cause: %s', async (directory, expected) => {
  await expect(openFile(`${server.origin}/${directory}/a.tif`)).rejects.toMatchObject(expected);
});

import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { writeZip } from './file-sink.ts';

const fillEndlessly = async (sink) => {
  for (let i = 0; ; i++) await sink(`${i}.txt`, new Uint8Array(2 ** 16));
};

async function writeAndListEntries(files) {
  const chunks = [];
  const output = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  await writeZip(output, (sink) => Promise.all(files.map((file) => sink(...file))));
  const bytes = await new Blob(chunks).bytes();
  return new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkSignature: true }).getEntries();
}

test('zip.js reads the names and contents, also of an empty file and one larger than a chunk', async () => {
  const files = [
    ['empty.txt', Buffer.of()],
    ['村/large.bin', Buffer.alloc(9e6, 'abcdefg')],
    ['last.txt', Buffer.from('text')],
  ];
  const entries = await writeAndListEntries(files);
  expect(entries.map(({ filename }) => filename)).toEqual(files.map(([path]) => path));
  for (const [i, entry] of entries.entries())
    expect(files[i][1].equals(await entry.getData(new Uint8ArrayWriter()))).toBe(true);
});

test('a zip of more than 65,535 files lists them all', async () => {
  const entries = await writeAndListEntries(Array.from({ length: 65_600 }, (_, i) => [String(i), '']));
  expect([entries.length, entries.at(-1).filename]).toEqual([65_600, '65599']);
});

test('writeZip rejects a repeated path', async () => {
  await expect(writeAndListEntries(Array(2).fill(['a.txt', '']))).rejects.toThrow('already has an entry "a.txt"');
});

test('writeZip rejects with the output’s error', async () => {
  const full = new WritableStream({ write: () => Promise.reject(new Error('no space')) });
  await expect(writeZip(full, fillEndlessly)).rejects.toThrow('no space');
});

test('writeZip aborts the output when fill rejects', async () => {
  const cause = await new Promise((abort) => {
    writeZip(new WritableStream({ abort }), () => Promise.reject(new Error('damaged'))).catch(() => {});
  });
  expect(cause.message).toBe('damaged');
});

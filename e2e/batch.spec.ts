import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startRangeServer } from '../src/platform/server.fixture.ts';
import { generateVillage } from '../src/sample/village.ts';
import { expect, ROOFTRACE, test } from './support/test.ts';

const generateImage = (seed) => generateVillage(320, 320, seed).pixels;

test('batch resumes after SIGKILL, and continues after an invalid file', async ({
  rooftrace,
  save,
  outputDirectory,
}) => {
  await save('a.tif', generateImage(1));
  await save('bad.tif', 'not an image');
  await save('b.tif', generateImage(2));
  const args = ['batch', 'a.tif', 'bad.tif', 'b.tif', '-o', 'out'];
  const killed = spawn(process.execPath, [ROOFTRACE, ...args], { cwd: outputDirectory });
  killed.stderr.on('data', (text) => text.includes('b.tif') && killed.kill('SIGKILL'));
  await once(killed, 'exit');
  const { mtimeMs } = statSync(join(outputDirectory, 'out/a.gpkg'));

  const { code, stdout, stderr } = await rooftrace(...args);
  expect(stdout).toMatch(/a\.tif +finished before.*bad\.tif +failed.*b\.tif +done +\d/s);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/error: .*“bad\.tif”/)]);
  expect(globSync('*', { cwd: join(outputDirectory, 'out') }).sort()).toEqual(['a.gpkg', 'b.gpkg']);
  expect(statSync(join(outputDirectory, 'out/a.gpkg')).mtimeMs).toBe(mtimeMs);
});

test('batch detects again after a change of image or options, but keeps an edited output', async ({
  rooftrace,
  save,
  outputDirectory,
}) => {
  const runBatch = async (...flags) =>
    (await rooftrace('batch', 'a.tif', '-o', '.', '--format', 'csv', ...flags)).stdout;
  await save('a.tif', generateImage(1));
  await runBatch();
  await save('a.tif', generateImage(2));
  expect(await runBatch()).toMatch(/a\.tif +done/);
  expect(await runBatch('--threshold', '0.6')).toMatch(/a\.tif +done/);
  await save('a.csv', 'edited');
  expect(await runBatch('--threshold', '0.6')).toContain('finished before');
  expect(await runBatch()).toContain('failed');
  expect(readFileSync(join(outputDirectory, 'a.csv'), 'utf8')).toBe('edited');
});

test('batch prints no URL query, and reuses a result under a new query', async ({ rooftrace, save }) => {
  const server = await startRangeServer(readFileSync(await save('a.tif', generateImage(1))));
  const runBatch = (token) =>
    rooftrace('batch', ...['a', 'missing'].map((name) => `${server.origin}/${name}.tif?token=${token}`), '-o', 'out');
  const results = [await runBatch('secret1'), await runBatch('secret2')];
  server.close();
  expect(results[1].stdout).toMatch(/a\.tif +finished before.*missing\.tif +failed/s);
  expect(JSON.stringify(results)).not.toContain('secret');
});

test('batch refuses colliding outputs before any work', async ({ rooftrace, save }) => {
  await save('a.tif', generateImage(1));
  expect(await rooftrace('batch', 'east/ortho.tif', 'west/ortho.tif', '-o', 'out')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('would both be written'),
  });
  expect(await rooftrace('batch', 'a.tif', '-o', '.', '--format', 'tif')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('resolves to the input file'),
  });
});

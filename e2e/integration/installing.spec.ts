import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../support/benchmark.ts';
import { pixels } from '../support/editor.ts';
import { expect, ROOFTRACE, test } from '../support/test.ts';

const SOURCES = {
  async 'a packed archive'(outputDirectory) {
    await run('npm', ['pack', '--ignore-scripts', '--pack-destination', outputDirectory]);
    return join(outputDirectory, readdirSync(outputDirectory)[0]);
  },
  'a git address': () => `git+${pathToFileURL(resolve('.'))}`,
};

for (const [name, prepare] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it serves the app and segments an image`, async ({ page, save }) => {
    const cwd = mkdtempSync(join(tmpdir(), 'rooftrace-'));
    try {
      await run('npm', ['install', '--no-audit', '--no-fund', '--prefix', cwd, await prepare(cwd)], { cwd });
      const installed = join(cwd, 'node_modules/.bin/rooftrace');
      const { stdout } = await run(installed, ['segment', await save('village.tif', pixels), '-o', 'out.gpkg'], {
        cwd,
      });
      expect(stdout).toMatch(/Wrote 1\d buildings/);

      const server = spawn(installed, ['--no-open', '--port', '0'], { cwd });
      const [line] = await once(server.stdout, 'data');
      await page.goto(/http\S+/.exec(line)[0]);
      await page.getByRole('button', { name: 'Try a sample' }).click();
      await expect(page.getByTestId('map'))
        .toBeVisible()
        .finally(() => server.kill());
    } finally {
      rmSync(cwd, { recursive: true });
    }
  });
}

test('GNU parallel shares a batch out, as the manual says', async ({ save, outputDirectory }) => {
  const images = await Promise.all(['a.tif', 'b c.tif', 'd.tif'].map((name) => save(name, pixels)));
  await run('parallel', ['--jobs', '2', 'node', ROOFTRACE, 'batch', '{}', '-o', 'out', ':::', ...images], {
    cwd: outputDirectory,
  });
  expect(readdirSync(join(outputDirectory, 'out'))).toEqual(['.rooftrace', 'a.gpkg', 'b c.gpkg', 'd.gpkg']);
});

import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { INFERENCE_PATH } from '../../src/network/runtime/loopback-protocol.ts';
import { createVillageFile } from '../../src/sample/village.ts';
import { createAppDriver } from './app.ts';

export { expect };

export const ROOFTRACE = resolve('dist/cli/rooftrace.js');

export const test = base.extend({
  allowedOrigins: ({ baseURL }, use) => use([new URL(baseURL).origin]),

  /** Also fails the test on an uncaught error, a request to another origin, or a body that is not for the app's own inference endpoint. */
  async app({ page, allowedOrigins, baseURL }, use) {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    page.on('request', (request) => {
      if (request.url().startsWith('data:')) return;
      const { origin, pathname } = new URL(request.url());
      const isLoopbackInference = origin === new URL(baseURL).origin && pathname.startsWith(INFERENCE_PATH);
      const hasBody = !['GET', 'HEAD', 'OPTIONS'].includes(request.method());
      if ((hasBody && !isLoopbackInference) || !allowedOrigins.includes(origin)) errors.push(request.url());
    });
    await page.goto('?model=fast');
    await use(createAppDriver(page));
    expect(errors).toEqual([]);
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async outputDirectory({}, use, { outputDir }) {
    mkdirSync(outputDir, { recursive: true });
    await use(outputDir);
  },

  /** Writes a file in the test's output directory, and gives its path. Pixels become a GeoTIFF. */
  async save({ outputDirectory }, use) {
    await use(async (name, content) => {
      const bytes = content.width ? Buffer.from(await createVillageFile(content).arrayBuffer()) : content;
      await writeFile(resolve(outputDirectory, name), bytes);
      return resolve(outputDirectory, name);
    });
  },

  /** Runs the built command in the test's output directory. */
  async rooftrace({ outputDirectory }, use) {
    await use(
      (...args) =>
        new Promise((done) => {
          execFile(process.execPath, [ROOFTRACE, ...args], { cwd: outputDirectory }, (error, stdout, stderr) =>
            // A process that a signal killed has no exit code.
            done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
          );
        }),
    );
  },
});

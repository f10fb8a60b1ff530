import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, defineConfig } from '@playwright/test';

const PORT = process.env.ROOFTRACE_TEST_PORT ?? 4827;

/** The Chrome or Chromium on PATH, or else Playwright's own, which is installed if it is missing. */
function findBrowser(): string {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
  const onPath = names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
  if (onPath) return onPath;
  if (!existsSync(chromium.executablePath())) {
    execFileSync(process.execPath, ['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'], {
      stdio: 'inherit',
    });
  }
  return chromium.executablePath();
}

export default defineConfig({
  projects: [
    { name: 'e2e', testDir: 'e2e', testIgnore: ['integration/*', 'screenshots/*'] },
    { name: 'screenshots', testDir: 'e2e/screenshots' },
    // These need Firefox, GNU parallel and the npm registry, so `.ci/run` runs them apart from `npm test`.
    { name: 'integration', testDir: 'e2e/integration', timeout: 900_000 },
    {
      name: 'bench',
      testDir: 'e2e/benchmarks',
      testMatch: '*.bench.ts',
      timeout: 0,
      use: { viewport: { width: 1920, height: 1080 } },
    },
  ],
  // Detection already uses every core.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1366, height: 768 },
    actionTimeout: 30_000,
    // It would fetch the whole app for each test. The tests of working offline allow it.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    // The flag gives a software WebGPU adapter where there is no GPU.
    launchOptions: { executablePath: findBrowser(), args: ['--enable-unsafe-webgpu', '--disable-quic'] },
  },
  webServer: { command: `node dist/cli/rooftrace.js --no-open --port ${PORT}`, url: `http://127.0.0.1:${PORT}/` },
});

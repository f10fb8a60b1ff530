import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { promisify } from 'node:util';
import { test as base } from './test.ts';

export const run = promisify(execFile);

/** Benchmarks get a browser profile on disk, because a private one keeps all that it stores in memory. */
export const bench = base.extend({
  async context({ playwright, launchOptions, baseURL, viewport, outputDirectory }, use) {
    const context = await playwright.chromium.launchPersistentContext(`${outputDirectory}/profile`, {
      ...launchOptions,
      baseURL,
      viewport,
      serviceWorkers: 'block',
    });
    await use(context);
    await context.close();
  },
});

/** The input that an environment variable names. Without it, the benchmark is skipped. */
export function requireInput(name) {
  bench.skip(!process.env[name], `Set ${name}; see docs/benchmarks.md.`);
  return process.env[name];
}

export function printReport(title, rows) {
  console.log(`\n${title} (${availableParallelism()} cores of ${cpus()[0].model.trim()})`);
  const roundRow = (row) =>
    Object.entries(row).map(([name, value]) => [
      name,
      typeof value === 'number' ? Number(value.toPrecision(3)) : value,
    ]);
  console.table(
    Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, Object.fromEntries(roundRow(row))])),
  );
}

/** Reading a browser’s memory takes about 60 ms of a core, which the work under test then lacks. */
const MEMORY_SAMPLE_MILLISECONDS = 2000;

/** Seconds, and on Linux the peak memory of all that this process has started, with shared pages counted once. */
export async function measureRun(work) {
  let peakMb = 0;
  const timer = setInterval(() => {
    peakMb = Math.max(peakMb, getDescendantMemory(process.pid) / 1000);
  }, MEMORY_SAMPLE_MILLISECONDS);
  const start = performance.now();
  await work().finally(() => clearInterval(timer));
  return { seconds: (performance.now() - start) / 1000, ...(peakMb > 0 && { peakMb }) };
}

function getDescendantMemory(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    const own =
      pid === process.pid ? 0 : Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
    return children.reduce((sum, child) => sum + getDescendantMemory(child), own);
  } catch {
    // It ended meanwhile, or this is not Linux.
    return 0;
  }
}

/** Notes in the page when the map was last drawn on with something new, and its long tasks. */
export function watchMap(page) {
  return page.evaluate(() => {
    const seen = new WeakSet();
    const { drawImage } = CanvasRenderingContext2D.prototype;
    globalThis.watched = { longestTask: 0 };
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...args) {
      drawImage.call(this, image, ...args);
      watched.drawnAt = performance.now();
      if (!(image instanceof ImageBitmap || image instanceof OffscreenCanvas) || seen.has(image)) return;
      seen.add(image);
      watched.firstAt ??= watched.drawnAt;
      watched.newestAt = watched.drawnAt;
    };
    for (const type of ['change', 'keydown', 'wheel', 'pointerup']) {
      addEventListener(
        type,
        () => Object.assign(watched, { actedAt: performance.now(), newestAt: 0, firstAt: undefined }),
        true,
      );
    }
    new PerformanceObserver((list) => {
      watched.longestTask = Math.max(watched.longestTask, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
  });
}

/** Milliseconds from the last input to the first and the last picture that it brought, once the map is still. */
export async function waitUntilSettled(page, quiet = 1500) {
  await page.waitForFunction((wait) => performance.now() - Math.max(watched.drawnAt, watched.actedAt) > wait, quiet, {
    polling: 200,
    timeout: 0,
  });
  return page.evaluate(() => ({
    first: watched.firstAt - watched.actedAt,
    last: (watched.newestAt || watched.drawnAt) - watched.actedAt,
  }));
}

import { join } from 'node:path';
import { bench, measureRun, printReport, requireInput, run } from '../support/benchmark.ts';

const MODELS = (process.env.MODELS ?? 'fast,accurate').split(',');
/** `software-gpu` runs these benchmarks without a hardware adapter, which only shows that they work. */
const DEVICE = process.env.GPU_DEVICE ?? 'auto';
const TIMING_BUNDLE_DIRECTORY = 'dist/network-timing';

bench.beforeEach(async ({ page }) => {
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && console.log(message.text()));
  await page.goto('');
  const isFallback = await page.evaluate(async () => (await navigator.gpu.requestAdapter())?.info.isFallbackAdapter);
  bench.skip(isFallback !== false && DEVICE === 'auto', 'The browser has no hardware WebGPU adapter.');
});

/** Detects in `IMAGE`, and returns the row of the report. */
async function measureDetection({ app, page }, model, device) {
  await page.goto(`?model=${model}&device=${device}`);
  await app.open(requireInput('IMAGE'));
  await app.waitUntilRead();
  await app.button('Detect buildings').click();
  const { seconds } = await measureRun(() => page.getByText(/^Found /).waitFor({ timeout: 0 }));
  await page.screenshot({ path: bench.info().outputPath(`${model}-${device}.png`) });
  return { runtime: await page.getByTestId('device').innerText(), buildings: await app.count.innerText(), seconds };
}

bench('GPU: self-check, then detection on the device that it selects', async ({ app, page }) => {
  await page.goto(`?device=${DEVICE}`);
  await app.open(requireInput('IMAGE'));
  await app.waitUntilRead();
  await app.button('Choose the model').click();
  await page.getByRole('menuitem', { name: 'Diagnostics' }).click();
  const dialog = page.getByRole('dialog');
  const { seconds } = await measureRun(() => dialog.getByRole('table').waitFor({ timeout: 0 }));
  console.log(`${await dialog.innerText()}\nThe self-check took ${seconds.toFixed(1)} s.`);
  await page.screenshot({ path: bench.info().outputPath('diagnostics.png') });
  printReport('After the self-check', { fast: await measureDetection({ app, page }, 'fast', DEVICE) });
});

// `software-gpu` prefers a hardware adapter too, and skips the self-check.
for (const [label, device] of Object.entries({ WebGPU: 'software-gpu', 'the CPU': 'cpu' }))
  for (const model of MODELS)
    bench(`GPU: detection on ${label} with ${model}`, async ({ app, page }) => {
      printReport(`Detection on ${label}`, { [model]: await measureDetection({ app, page }, model, device) });
    });

bench.describe('GPU: network alone', () => {
  bench.beforeAll(() => run('npx', ['vite', 'build', '--config', 'e2e/benchmarks/network-timing.config.ts']));

  for (const model of MODELS)
    for (const runtime of ['TensorFlow.js', 'ONNX Runtime Web'])
      bench(`${model} on ${runtime}`, async ({ page }) => {
        await page.route('**/network-timing/**', (route) => {
          const path = route.request().url().split('/network-timing/')[1];
          return path
            ? route.fulfill({ path: join(TIMING_BUNDLE_DIRECTORY, path) })
            : route.fulfill({ contentType: 'text/html', body: '<script type="module" src="timing.js"></script>' });
        });
        await page.goto('network-timing/');
        const rows = await page.evaluate((inputs) => timeNetwork(...inputs), [runtime, model, DEVICE]);
        printReport(`${model} on ${runtime}`, rows);
      });
});

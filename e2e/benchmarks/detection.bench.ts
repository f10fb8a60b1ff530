import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { createAppDriver } from '../support/app.ts';
import { bench, measureRun, printReport, requireInput, run } from '../support/benchmark.ts';
import { ROOFTRACE } from '../support/test.ts';

const MODELS = (process.env.MODELS ?? 'fast,accurate').split(',');
/** How long the simulated user looks at the image before pressing Detect. */
const PAUSE_SECONDS = Number(process.env.PAUSE_SECONDS ?? 0);

for (const model of MODELS) {
  bench(`detection: accuracy of ${model}`, async ({ rooftrace }) => {
    for (const scenes of requireInput('SCENES').split(',')) {
      const computeScores = async (shadows) =>
        JSON.parse((await rooftrace('evaluate', scenes, '--model', model, '--shadows', shadows, '--json')).stdout)
          .scores;
      const [original, lifted] = [await computeScores('off'), await computeScores('on')];
      const rows = original.map(({ name, pixels, buildings }, i) => [
        name,
        {
          iou: pixels.iou,
          f1: buildings.f1,
          outlineMetres: buildings.outlineErrorMetres,
          iouLifted: lifted[i].pixels.iou,
        },
      ]);
      printReport(scenes, Object.fromEntries(rows));
    }
  });
}

bench('detection: speed on the command line', async ({ outputDirectory }) => {
  const image = requireInput('IMAGE');
  const rows = {};
  for (const model of MODELS) {
    rows[model] = await measureRun(() =>
      run(process.execPath, [
        ROOFTRACE,
        'segment',
        image,
        '--model',
        model,
        '-o',
        join(outputDirectory, 'found.geojson'),
      ]),
    );
  }
  if (process.env.PIPELINE)
    rows.PIPELINE = await measureRun(() => run('sh', ['-c', `${process.env.PIPELINE} "$0"`, image]));
  printReport('File to file', rows);
});

async function measureApp(page, url, model) {
  const app = createAppDriver(page);
  await page.goto(`${url}?model=${model}&device=cpu`);
  await app.open(requireInput('IMAGE'));
  const progressBar = page.getByRole('progressbar', { name: 'Reading the image' });
  // The bar appears a moment after the map, and only for an image that needs a pyramid.
  await progressBar.waitFor({ timeout: 3000 }).catch(() => {});
  await progressBar.waitFor({ state: 'hidden', timeout: 0 });
  await page.waitForTimeout(1000 * PAUSE_SECONDS);
  await app.button('Detect buildings').click();
  const start = performance.now();
  let firstBuildingsSeconds = 0;
  const total = await measureRun(async () => {
    const counter = await app.count.elementHandle();
    await page.waitForFunction((element) => /[1-9]/.test(element.textContent), counter, { polling: 50, timeout: 0 });
    firstBuildingsSeconds = (performance.now() - start) / 1000;
    await page.getByText(/^Found /).waitFor({ timeout: 0 });
  });
  const [runtime, buildings] = [await page.getByTestId('device').innerText(), await app.count.innerText()];
  printReport(runtime, { [model]: { buildings, firstBuildingsSeconds, ...total } });
}

for (const model of MODELS) {
  bench(`detection: speed of ${model} in the app, from npm start`, ({ page, baseURL }) =>
    measureApp(page, baseURL, model),
  );

  bench(`detection: speed of ${model} in the app, from a static host`, async ({ page }) => {
    const server = createServer(sirv(process.env.APP_DIRECTORY ?? 'dist/app')).listen(0, '127.0.0.1');
    await once(server, 'listening');
    await measureApp(page, `http://127.0.0.1:${server.address().port}/`, model).finally(() => server.close());
  });
}

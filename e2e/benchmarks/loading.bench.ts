import { gzipSync } from 'node:zlib';
import { bench, measureRun, printReport } from '../support/benchmark.ts';

bench('loading: the first page', async ({ page }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  const { seconds } = await measureRun(async () => {
    await page.goto('', { waitUntil: 'commit' });
    await page.getByRole('button', { name: 'Try a sample' }).waitFor();
  });
  const gzippedKb = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length / 1000, 0);
  printReport('With nothing cached', { usable: { seconds, gzippedKb } });
});

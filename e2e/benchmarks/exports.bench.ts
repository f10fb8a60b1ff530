import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bench, measureRun, printReport, requireInput, run } from '../support/benchmark.ts';
import { ROOFTRACE } from '../support/test.ts';

/** Runs a program that prints how many tiles it wrote to `output`. */
async function measureTileRate(program, args, output) {
  let tiles = 0;
  const { seconds, peakMb } = await measureRun(async () => {
    const { stdout } = await run(program, [...args, output]);
    tiles = stdout.match(/\d+(?= training| validation|\n$)/g).reduce((sum, count) => sum + Number(count), 0);
  });
  rmSync(output, { recursive: true });
  return { tiles, seconds, tilesPerSecond: tiles / seconds, peakMb };
}

bench('exports: VOC on the command line, beside rasterio and Pillow', async ({ outputDirectory }) => {
  const [image, labels] = [requireInput('IMAGE'), requireInput('LABELS')];
  const args = [ROOFTRACE, 'export-voc', image, '--labels', labels, '--trust-all', '-o'];
  const rows = {
    'to a directory': await measureTileRate(process.execPath, args, join(outputDirectory, 'voc')),
    'to a zip': await measureTileRate(process.execPath, args, join(outputDirectory, 'voc.zip')),
  };
  if (!process.env.NO_BASELINE) {
    const script = resolve('e2e/benchmarks/voc_baseline.py');
    rows['rasterio and Pillow'] = await measureTileRate(
      'python3',
      [script, image, labels],
      join(outputDirectory, 'plain'),
    );
  }
  printReport('Tiles of 512 at a stride of 256', rows);
});

bench('exports: the app', async ({ app, page }) => {
  await app.open(requireInput('IMAGE'));
  await page.getByRole('progressbar', { name: 'Reading the image' }).waitFor({ state: 'hidden', timeout: 0 });
  await app.choose(requireInput('LABELS'));
  await app.button('Import').click();
  await app.button('Dismiss').click();
  page.setDefaultTimeout(0);
  const rows = {};
  for (const format of ['GeoPackage', 'Shapefile', 'GeoJSON', 'KML', 'DXF', 'Excel', 'CSV', 'Building mask']) {
    rows[format] = await measureRun(() => app.download(new RegExp(`^${format}`)));
  }
  printReport(`${await app.count.innerText()} buildings, from the first click to the file`, rows);
});

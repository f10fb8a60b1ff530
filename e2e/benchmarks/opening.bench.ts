import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { bench, measureRun, printReport, requireInput, run, waitUntilSettled, watchMap } from '../support/benchmark.ts';
import { ROOFTRACE } from '../support/test.ts';

bench('opening: the command line, beside GDAL', async () => {
  const [image, copy] = [requireInput('IMAGE'), join(bench.info().project.outputDir, 'copy.tif')];
  const rows = {
    'rooftrace info --stats': await measureRun(() => run(process.execPath, [ROOFTRACE, 'info', image, '--stats'])),
  };
  if (!process.env.NO_BASELINE) {
    const cog = ['-q', '-of', 'COG', '-co', 'COMPRESS=JPEG', '-co', 'NUM_THREADS=ALL_CPUS', '-co', 'BIGTIFF=YES'];
    rows['gdal_translate -of COG'] = await measureRun(() => run('gdal_translate', [...cog, image, copy]));
    rows['gdalinfo -stats'] = await measureRun(() =>
      run('gdalinfo', ['--config', 'GDAL_PAM_ENABLED', 'NO', '-stats', image]),
    );
    rmSync(copy);
  }
  printReport('Reading every pixel', rows);
});

bench('opening: the app', async ({ app, page }) => {
  const image = requireInput('IMAGE');
  const open = async () => {
    await watchMap(page);
    let times = {};
    const { peakMb } = await measureRun(async () => {
      await app.open(image);
      await page.getByRole('progressbar', { name: 'Reading the image' }).waitFor({ state: 'hidden', timeout: 0 });
      times = await waitUntilSettled(page);
    });
    return { firstPictureMs: times.first, readyMs: times.last, peakMb };
  };
  const rows = { 'first time': await open() };
  await page.reload();
  rows.again = await open();
  printReport('Opening', rows);

  await page.evaluate(() => Object.assign(watched, { longestTask: 0 }));
  const moves = [];
  const { peakMb } = await measureRun(async () => {
    for (let step = 0; step < 6; step++) {
      await page.mouse.move(800, 450);
      await page.mouse.wheel(0, -300);
      moves.push((await waitUntilSettled(page, 700)).last);
      await page.mouse.move(1200, 900);
      await page.mouse.down();
      await page.mouse.move(800, step % 2 ? 100 : 500, { steps: 2 });
      await page.mouse.up();
      moves.push((await waitUntilSettled(page, 700)).last);
    }
  });
  moves.sort((a, b) => a - b);
  const longestTaskMs = (await page.evaluate(() => watched.longestTask)) || 'under 50';
  printReport('Until a zoom or pan is sharp', {
    moves: { medianMs: moves[6], slowestMs: moves.at(-1), longestTaskMs, peakMb },
  });
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { IDENTITY } from '../../src/geo/affine.ts';
import { getMetresPerPixel } from '../../src/raster/image-info.ts';
import { createMemoryLevel, readRect } from '../../src/raster/level.ts';
import { openOrthophoto } from '../../src/raster/orthophoto.ts';
import { buildPyramid } from '../../src/raster/pyramid.ts';
import { encodeGeoTiff } from '../../src/raster/tiff/writing/plain.ts';
import { calibrateShadows } from '../../src/shadow/calibration/calibration.ts';
import { castShadows, SYNTHETIC_SHADOWS, scoreLifting } from '../../src/shadow/casting.fixture.ts';
import { createShadowLifter } from '../../src/shadow/lifter.ts';
import { bench, measureRun, printReport, requireInput, waitUntilSettled, watchMap } from '../support/benchmark.ts';

const SIDE = 2048;

bench('shadows: known ones, cast on sunlit imagery', async ({ rooftrace, save, outputDirectory }) => {
  for (const path of requireInput('SUNLIT').split(',')) {
    const scores = {};
    const image = await openOrthophoto({ files: [path] });
    const [metres] = getMetresPerPixel(image);
    for (const share of [0.4, 0.65]) {
      const place = { x: Math.round(share * image.width - SIDE / 2), y: Math.round((image.height - SIDE) / 2) };
      const sunlit = await readRect(image.levels[0], { ...place, width: SIDE, height: SIDE });
      for (const [name, shadow] of Object.entries(SYNTHETIC_SHADOWS)) {
        const cast = castShadows(sunlit, metres, shadow, 7);
        await save(
          'cast.tif',
          Buffer.from(
            await new Blob(encodeGeoTiff(cast.pixels, [5e5, metres, 0, 3e6, 0, -metres], 32647)).arrayBuffer(),
          ),
        );
        await rooftrace('deshadow', 'cast.tif', '-o', 'lifted.tif', '--mask', 'mask.tif');
        const data = await sharp(join(outputDirectory, 'lifted.tif')).raw().toBuffer();
        const mask = await sharp(join(outputDirectory, 'mask.tif')).extractChannel(0).raw().toBuffer();
        for (const row of [name, 'all'])
          scores[row] = [...(scores[row] ?? []), scoreLifting(sunlit, cast, { pixels: { data }, mask })];
      }
    }
    const meanOf = (list) =>
      Object.fromEntries(
        Object.keys(list[0]).map((key) => [key, list.reduce((sum, one) => sum + one[key], 0) / list.length]),
      );
    printReport(path, Object.fromEntries(Object.entries(scores).map(([name, list]) => [name, meanOf(list)])));
  }
});

bench('shadows: lifting alone', async () => {
  const file = await openOrthophoto({ files: [requireInput('IMAGE')] });
  const [width, height] = [Math.min(file.width, 8192), Math.min(file.height, 6144)];
  const pixels = await readRect(file.raster.levels[0], {
    x: (file.width - width) >> 1,
    y: (file.height - height) >> 1,
    width,
    height,
  });
  const image = { ...buildPyramid(createMemoryLevel(pixels)), placement: file.placement };
  const lifter = createShadowLifter(image, { calibration: await calibrateShadows(image) });
  const { seconds } = await measureRun(() => lifter.read({ width, height, toImage: IDENTITY }));
  printReport('In memory, on one core', { lifting: { seconds, megapixelsASecond: (width * height) / 1e6 / seconds } });
});

bench('shadows: deshadow', async ({ rooftrace, outputDirectory }) => {
  const { width, height } = await openOrthophoto({ files: [requireInput('IMAGE')] });
  const { seconds, peakMb } = await measureRun(() => rooftrace('deshadow', requireInput('IMAGE'), '-o', 'lifted.tif'));
  rmSync(join(outputDirectory, 'lifted.tif'));
  printReport('File to file, on the CPU', {
    deshadow: { seconds, megapixelsASecond: (width * height) / 1e6 / seconds, peakMb },
  });
});

bench('shadows: redrawing a full-HD view', async ({ app, page }) => {
  await watchMap(page);
  await app.open(requireInput('IMAGE'));
  await page.getByRole('progressbar', { name: 'Reading the image' }).waitFor({ state: 'hidden', timeout: 0 });
  await waitUntilSettled(page);
  await app.button('Shadow settings').click();
  await page.waitForFunction(() => watched.newestAt > 0, null, { timeout: 0 });
  const rows = { 'switching on': { ms: (await waitUntilSettled(page)).last } };
  await app.button('Advanced').click();
  for (const view of ['whole image', 'zoomed in']) {
    for (const slider of ['Strength', 'Threshold']) {
      for (const move of ['first move', 'second', 'third']) {
        await page.getByRole('slider', { name: slider }).press('ArrowLeft');
        // A rule is drafted at once, and drawn in full when it has stood for 600 ms.
        await page.waitForTimeout(590);
        const shownMs = await page.evaluate(() => (watched.newestAt || watched.drawnAt) - watched.actedAt);
        rows[`${slider}, ${view}, ${move}`] = { shownMs, ms: (await waitUntilSettled(page)).last };
      }
    }
    await page.mouse.move(800, 450);
    for (let step = 0; step < 4; step++) await page.mouse.wheel(0, -300).then(() => waitUntilSettled(page, 500));
  }
  printReport(await page.getByTestId('device').innerText(), rows);
});

bench('shadows: the shaders', async ({ app, page }) => {
  await page.goto('?device=software-gpu');
  await watchMap(page);
  await app.button('Try a sample').click();
  await app.getMapPixels();
  const workers = page.workers().filter((worker) => worker.url().includes('imagery'));
  for (const worker of workers) {
    await worker.evaluate(() => {
      globalThis.runs = [];
      const { mapAsync } = GPUBuffer.prototype;
      GPUBuffer.prototype.mapAsync = async function (...mode) {
        const start = performance.now();
        await mapAsync.apply(this, mode);
        runs.push({ bytes: this.size, ms: performance.now() - start });
      };
    });
  }
  await page.keyboard.press('S');
  await waitUntilSettled(page, 5000);
  const runs = (await Promise.all(workers.map((worker) => worker.evaluate(() => globalThis.runs)))).flat();
  const speedOf = (list, bytesAPixel) => ({
    megapixelsASecond: Math.max(...list.map(({ bytes, ms }) => bytes / bytesAPixel / ms / 1000)),
  });
  const isTile = ({ bytes }) => bytes === 512 * 512 * 4;
  printReport(`Fastest dispatch, from submitting to reading back, on ${await page.getByTestId('device').innerText()}`, {
    detect: speedOf(
      runs.filter((one) => !isTile(one)),
      8,
    ),
    relight: speedOf(runs.filter(isTile), 4),
  });
});

import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { encodeJpeg } from '#platform/codecs';
import { readFileTree } from '../../src/cli/dataset.ts';
import { traceMasks } from '../../src/formats/dataset/annotation.ts';
import { getPixelSize } from '../../src/formats/dataset/buildings.ts';
import { openDataset } from '../../src/formats/dataset/open.ts';
import { writeZip } from '../../src/formats/file-sink.ts';
import { encodePaletteMask } from '../../src/formats/voc/write-mask.ts';
import { createRectangle } from '../../src/geometry/polygon.ts';
import { createMask, fillPolygon } from '../../src/geometry/rasterise.ts';
import { exportDataset } from '../../src/operations/export-dataset.ts';
import { createSeededRandom } from '../../src/platform/random.ts';
import { generateVillage } from '../../src/sample/village.ts';
import { bench, measureRun, printReport, requireInput, run } from '../support/benchmark.ts';
import { expect, ROOFTRACE } from '../support/test.ts';
import { ERROR_KINDS, plantError } from './plant-errors.ts';

const writeZipFile = (path, fill) => writeZip(Writable.toWeb(createWriteStream(path)), fill);

async function rankTiles(path, pixelSize) {
  const args = [ROOFTRACE, 'find-label-errors', path, '--pixel-size', String(pixelSize), '--json'];
  return JSON.parse((await run(process.execPath, args, { maxBuffer: 1e9 })).stdout);
}

/**
 * A tile's score depends only on that tile. So the dataset is scored as it is, and again with an error in every tile, and
 * each trial takes a random tenth of its tiles from the second run.
 */
bench('datasets: planted label errors', async ({ outputDirectory }) => {
  const path = requireInput('DATASET');
  const dataset = await openDataset(path, await readFileTree(path));
  const metresPerPixel = getPixelSize(dataset, dataset.tiles[0].id);
  const random = createSeededRandom(1);
  const corrections = new Map();
  const kinds = new Map();
  for (const tile of dataset.tiles) {
    const masks = await dataset.readMasks(tile);
    const kind = ERROR_KINDS[corrections.size % ERROR_KINDS.length];
    const planted = plantError(kind, traceMasks(masks), { ...masks.classes, metresPerPixel }, random);
    if (planted) corrections.set(tile.id, planted);
    if (planted) kinds.set(tile.id, kind);
  }
  const plantedPath = join(outputDirectory, 'planted.zip');
  await writeZipFile(plantedPath, (sink) => exportDataset({ dataset, corrections }, sink));
  const clean = await rankTiles(path, metresPerPixel);
  const plantedScores = new Map(
    (await rankTiles(plantedPath, metresPerPixel)).map(({ tileId, score }) => [tileId, score]),
  );

  const outcomes = Array.from({ length: 200 }, () => {
    const shuffled = [...kinds.keys()].map((id) => [random(), id]).sort(([a], [b]) => a - b);
    const chosen = new Set(shuffled.slice(0, Math.round(clean.length / 10)).map(([, id]) => id));
    const scores = clean.map(({ tileId, score }) => (chosen.has(tileId) ? plantedScores.get(tileId) : score));
    const firstExcluded = scores.sort((a, b) => b - a)[Math.round(clean.length / 5)];
    return [...chosen].map((id) => ({ kind: kinds.get(id), isFound: plantedScores.get(id) > firstExcluded }));
  }).flat();
  const summarize = (list) => ({ percent: (100 * list.filter(({ isFound }) => isFound).length) / list.length });
  const byKind = ERROR_KINDS.map((kind) => [kind, summarize(outcomes.filter((outcome) => outcome.kind === kind))]);
  printReport(`Planted tiles in the first fifth of ${clean.length}`, {
    all: summarize(outcomes),
    ...Object.fromEntries(byKind),
  });
});

bench('datasets: browsing many tiles', async ({ app, page, outputDirectory }) => {
  const tileCount = Number(requireInput('TILES'));
  const jpeg = await encodeJpeg(generateVillage(512, 512).pixels, 0.2);
  const mask = createMask(512, 512);
  for (let i = 0; i < 9; i++) fillPolygon(mask, [createRectangle(40 + 150 * (i % 3), 40 + 50 * i, 100, 45)], 1);
  const png = encodePaletteMask(mask);
  const path = join(outputDirectory, 'tiles-10cm.zip');
  await writeZipFile(path, async (sink) => {
    for (let i = 0; i < tileCount; i++) {
      await sink(`JPEGImages/${String(i).padStart(6, '0')}.jpg`, jpeg);
      await sink(`SegmentationClass/${String(i).padStart(6, '0')}.png`, png);
    }
  });

  const waitForTile = (index) =>
    expect(page.getByTestId('tile-id')).toHaveText(String(index).padStart(6, '0'), { timeout: 0 });
  const waitForThumbnails = () =>
    page.waitForFunction(() => !document.querySelector('.tile-card canvas:not([data-drawn])'));
  const rows = {};
  rows['open the zip'] = await measureRun(() => app.choose(path).then(() => waitForTile(0)));
  rows['ten next tiles'] = await measureRun(async () => {
    for (let index = 1; index <= 10; index++) {
      await page.keyboard.press('.');
      await page.waitForFunction(
        (id) => Number(document.querySelector('[data-testid="tile-id"]')?.textContent) === id,
        index,
      );
    }
  });
  rows['thumbnails at the end of the list'] = await measureRun(async () => {
    await page.locator('.tile-list').evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.getByTitle(String(tileCount - 1).padStart(6, '0')).waitFor();
    await waitForThumbnails();
  });
  rows['filter by mark'] = await measureRun(async () => {
    await page.getByLabel('Mark', { exact: true }).selectOption('Checked');
    await expect(page.getByTestId('tile-count')).toContainText(/^1 of/);
  });
  printReport(`${tileCount} tiles of 512 pixels`, rows);
});

bench('datasets: VOC export in the app', async ({ app, page }) => {
  page.setDefaultTimeout(0);
  await app.open(requireInput('IMAGE'));
  await page.getByRole('progressbar', { name: 'Reading the image' }).waitFor({ state: 'hidden' });
  await app.choose(requireInput('LABELS'));
  await app.button('Import').click();
  await app.button('Dismiss').click();
  const exportZip = () => Promise.all([page.waitForEvent('download'), app.button('Export the zip').click()]);
  const rows = {
    dialog: await measureRun(async () => {
      await app.chooseFromExportMenu('Training data');
      await page.getByLabel('Trust unreviewed').check();
      await page.getByRole('img', { name: 'A sample tile' }).first().waitFor();
    }),
    export: await measureRun(exportZip),
  };
  printReport('VOC tiles of 512 at a stride of 256, to a zip', rows);
});

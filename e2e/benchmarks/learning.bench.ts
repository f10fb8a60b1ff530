import { basename } from 'node:path';
import { transformRings } from '../../src/geo/affine.ts';
import { containsPoint, createRectangle, getInteriorPoint, toClosedRings } from '../../src/geometry/polygon.ts';
import { importLayers } from '../../src/operations/import/layers.ts';
import { createSeededRandom } from '../../src/platform/random.ts';
import { getMetresPerPixel } from '../../src/raster/image-info.ts';
import { openOrthophoto } from '../../src/raster/orthophoto.ts';
import { listGridRects } from '../../src/raster/rect.ts';
import { bench, measureRun, printReport, requireInput } from '../support/benchmark.ts';

const CELL_METRES = 45;
const REVIEWED_BUILDINGS = 50;

/** Samples cells until they contain 50 buildings. Returns them and the other cells as GeoJSON. */
async function splitReviewedCells(path, labels) {
  const image = await openOrthophoto({ files: [path] });
  const roofs = (await importLayers({ files: [labels], image })).layers[0].features.map(({ polygon }) =>
    getInteriorPoint(polygon),
  );
  const [side, random] = [Math.round(CELL_METRES / getMetresPerPixel(image)[0]), createSeededRandom(1)];
  const cells = listGridRects({ x: 0, y: 0, width: image.width, height: image.height }, { width: side, height: side })
    .map(({ x, y }) => [random(), transformRings(image.placement.pixelToCrs, [createRectangle(x, y, side, side)])])
    .sort(([a], [b]) => a - b)
    .map(([, cell]) => cell);
  const countRoofs = (count) =>
    roofs.filter((roof) => cells.slice(0, count).some((cell) => containsPoint(cell, roof))).length;
  const count = cells.findIndex((_, i) => countRoofs(i) >= REVIEWED_BUILDINGS);
  const crs = { properties: { name: image.placement.crs.name } };
  const [reviewed, rest] = [cells.slice(0, count), cells.slice(count)].map((subset) =>
    JSON.stringify({ type: 'MultiPolygon', crs, coordinates: subset.map(toClosedRings) }),
  );
  return { reviewed, rest, buildings: countRoofs(count) };
}

bench('learning: adapting to a new region', async ({ rooftrace, save }) => {
  const base = process.env.BASE_MODEL ?? 'accurate';
  const rows = {};
  for (const path of requireInput('NEW_SCENES').split(',')) {
    const labels = path.replace(/\.tif$/, '.buildings.geojson');
    const { reviewed, rest, buildings } = await splitReviewedCells(path, labels);
    await Promise.all([save('reviewed.geojson', reviewed), save('rest.geojson', rest)]);
    const measureIou = async (model) =>
      JSON.parse((await rooftrace('evaluate', path, '--area', 'rest.geojson', '--model', model, '--json')).stdout)
        .meanIou;
    let isKept = false;
    const { seconds } = await measureRun(async () => {
      const flags = ['--labels', labels, '--area', 'reviewed.geojson', '--model', base, '--device', 'wasm'];
      isKept = (await rooftrace('adapt', path, ...flags, '-o', 'tuned.safetensors')).code === 0;
    });
    const before = await measureIou(base);
    const after = isKept ? await measureIou('tuned.safetensors') : before;
    rows[basename(path)] = {
      buildings,
      seconds,
      isKept,
      before,
      after,
      errorReduction: (after - before) / (1 - before),
    };
  }
  printReport(`Building IoU on the ground that was not reviewed, from ${basename(base)}`, rows);
});

bench('learning: training speed', async ({ rooftrace }) => {
  const [scenes] = requireInput('SCENES').split(',');
  const rows = {};
  for (const device of (process.env.DEVICES ?? 'wasm').split(',')) {
    const measureSeconds = async (steps) =>
      (
        await measureRun(() =>
          rooftrace(
            'train',
            scenes,
            '--device',
            device,
            '--steps',
            steps,
            '--pretrained',
            'none',
            '-o',
            'm.safetensors',
          ),
        )
      ).seconds;
    // The difference excludes start-up time.
    rows[device] = { secondsPerStep: ((await measureSeconds('6')) - (await measureSeconds('1'))) / 5 };
  }
  printReport('The default recipe', rows);
});

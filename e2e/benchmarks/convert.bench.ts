import { readFileSync, rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { bench, printReport, run } from '../support/benchmark.ts';
import { ROOFTRACE } from '../support/test.ts';

const BUILDING_COUNT = 50_000;
const RUN_COUNT = 3;
const L_SHAPE = [
  [-4, -4],
  [4, -4],
  [4, 0],
  [0, 0],
  [0, 4],
  [-4, 4],
  [-4, -4],
];
const OGR_FLAGS = { shp: ['-lco', 'ENCODING=UTF-8'], geojson: ['-lco', 'RFC7946=YES'], kml: ['-f', 'KML'] };

function createSurveyGeoJson() {
  const features = Array.from({ length: BUILDING_COUNT }, (_, i) => {
    const [x, y, cos, sin] = [491_000 + (i % 224) * 14, 3_152_000 + Math.floor(i / 224) * 14, Math.cos(i), Math.sin(i)];
    return {
      type: 'Feature',
      properties: { id: i + 1, class: 'building', status: 'accepted', confidence: 0.9, owner: `户主 ${i}` },
      geometry: {
        type: 'Polygon',
        coordinates: [L_SHAPE.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos])],
      },
    };
  });
  return JSON.stringify({
    type: 'FeatureCollection',
    crs: { type: 'name', properties: { name: 'EPSG:32647' } },
    features,
  });
}

/** The median wall time, and on Linux the peak resident memory. Each run writes into an empty directory. */
async function measureCommand(parentDirectory, program, args) {
  const durations = [];
  let megabytes = 0;
  for (let i = 0; i < RUN_COUNT; i++) {
    const cwd = await mkdtemp(join(parentDirectory, 'run-'));
    const start = performance.now();
    const execution = run(program, args, { cwd, maxBuffer: 2 ** 28 });
    const timer = setInterval(() => {
      megabytes = Math.max(megabytes, readPeakMegabytes(execution.child.pid));
    }, 25);
    await execution.finally(() => clearInterval(timer));
    durations.push((performance.now() - start) / 1000);
    rmSync(cwd, { recursive: true });
  }
  return { seconds: durations.toSorted((a, b) => a - b)[RUN_COUNT >> 1], megabytes };
}

function readPeakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  } catch {
    // The process has ended, or this is not Linux.
    return 0;
  }
}

bench('convert: 50,000 buildings, beside ogr2ogr', async ({ save }) => {
  const source = await save('survey.geojson', createSurveyGeoJson());
  const directory = join(source, '..');
  const inputs = { geojson: source };
  for (const extension of ['kml', 'shp', 'gpkg']) {
    inputs[extension] = join(directory, `survey.${extension}`);
    await run(process.execPath, [ROOFTRACE, 'convert', source, '-o', inputs[extension]]);
  }
  const conversions = [
    ...['gpkg', 'shp', 'geojson', 'kml', 'dxf'].map((to) => ['geojson', to]),
    ['kml', 'gpkg'],
    ['shp', 'gpkg'],
    ['gpkg', 'shp'],
  ];
  const rows = {};
  for (const [from, to] of conversions) {
    const actual = await measureCommand(directory, process.execPath, [
      ROOFTRACE,
      'convert',
      inputs[from],
      '-o',
      `a.${to}`,
    ]);
    const baseline = await measureCommand(directory, 'ogr2ogr', [...(OGR_FLAGS[to] ?? []), `a.${to}`, inputs[from]]);
    rows[`${from} to ${to}`] = { ...actual, ogrSeconds: baseline.seconds, ogrMegabytes: baseline.megabytes };
  }
  printReport(`Median of ${RUN_COUNT} runs`, rows);
});

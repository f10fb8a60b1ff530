import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { toClosedRings } from '../src/geometry/polygon.ts';
import { generateVillage } from '../src/sample/village.ts';
import { expect, test } from './support/test.ts';

const village = generateVillage(1536, 640);
const createLabels = (getProperties = () => ({})) =>
  JSON.stringify({
    type: 'FeatureCollection',
    crs: { properties: { name: 'EPSG:32647' } },
    features: village.buildings.map((polygon, i) => ({
      type: 'Feature',
      properties: getProperties(i),
      geometry: { type: 'Polygon', coordinates: toClosedRings(polygon) },
    })),
  });
const SMALL_RECIPE =
  '--pretrained none --freeze 4 --rate 0.005 --batch 4 --crop 64 --metres-per-pixel 0.8 --width 64 --augmentation ff-swint --device wasm'.split(
    ' ',
  );

const originalEnvironment = process.env;

test.beforeEach(async ({ save, outputDirectory }) => {
  await save('village.tif', village.pixels);
  await save('village.buildings.geojson', createLabels());
  process.env = { ...originalEnvironment, XDG_CACHE_HOME: join(outputDirectory, 'cache') };
});

test.afterEach(() => {
  process.env = originalEnvironment;
});

async function evaluate(rooftrace, ...args) {
  const { stdout, stderr } = await rooftrace('evaluate', ...args, '--json');
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).scores[0];
}

test('train learns to find buildings from a scene and a VOC dataset', async ({ rooftrace }) => {
  await rooftrace('export-voc', 'village.tif', '--labels', 'village.buildings.geojson', '-o', 'voc.zip');
  const trained = await rooftrace(
    'train',
    'village.tif',
    'voc.zip',
    '--val',
    'village.tif',
    '-o',
    'm.safetensors',
    ...SMALL_RECIPE,
    '--steps',
    '150',
  );
  expect(trained).toMatchObject({ code: 0, stderr: expect.stringMatching(/Step 150: loss \d.*building IoU/) });
  const { pixels, buildings } = await evaluate(rooftrace, 'village.tif', '--model', 'm.safetensors');
  expect(pixels.iou).toBeGreaterThan(0.5);
  expect(buildings.matched).toBeGreaterThan(village.buildings.length / 2);
});

test('train learns buildings from a teacher alone, and caches its soft labels', async ({
  rooftrace,
  save,
  outputDirectory,
}) => {
  // The only labelled scene has no buildings, so whatever the student finds comes from the teacher.
  const { width, height } = village.pixels;
  await save('field.tif', {
    width,
    height,
    data: new Uint8ClampedArray(4 * width * height).map((_, i) => [40, 90, 40, 255][i % 4]),
  });
  await save('field.buildings.geojson', JSON.stringify({ type: 'FeatureCollection', features: [] }));
  mkdirSync(join(outputDirectory, 'tiles-10cm'));
  await save('tiles-10cm/a.tif', village.pixels);
  const train = (steps) =>
    rooftrace(
      'train',
      'field.tif',
      '--teacher',
      'fast',
      '--unlabelled',
      'tiles-10cm',
      '-o',
      'm.safetensors',
      ...SMALL_RECIPE,
      '--steps',
      steps,
    );
  expect(await train('200')).toMatchObject({ code: 0 });
  expect((await evaluate(rooftrace, 'village.tif', '--model', 'm.safetensors')).pixels.iou).toBeGreaterThan(0.5);

  const cacheDirectory = join(outputDirectory, 'cache/rooftrace/soft-labels');
  const listCache = () => readdirSync(cacheDirectory).map((name) => statSync(join(cacheDirectory, name)).mtimeMs);
  const cached = listCache();
  expect(cached).toHaveLength(1);
  expect(await train('1')).toMatchObject({ code: 0 });
  expect(listCache()).toEqual(cached);
});

test('unchecked suggestions are labels only with --trust-all', async ({ rooftrace, save }) => {
  await save(
    'village.buildings.geojson',
    createLabels(() => ({ status: 'suggested' })),
  );
  await save('study.json', JSON.stringify({ Row: SMALL_RECIPE.join(' ') }));
  const found = ['--found', 'village.buildings.geojson'];
  for (const args of [
    ['train', 'village.tif', '-o', 'm.safetensors', ...SMALL_RECIPE],
    ['adapt', 'village.tif', '--labels', 'village.buildings.geojson', '-o', 'm.safetensors'],
    ['evaluate', 'village.tif', ...found],
    ['study', 'study.json', 'village.tif', '--val', 'village.tif', '-o', 'out'],
  ]) {
    expect(await rooftrace(...args), args[0]).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--trust-all'),
    });
  }
  expect((await evaluate(rooftrace, 'village.tif', ...found, '--trust-all')).buildings.labelled).toBe(
    village.buildings.length,
  );

  await save(
    'village.buildings.geojson',
    createLabels((i) => ({ status: i < 3 ? 'accepted' : 'suggested' })),
  );
  expect((await evaluate(rooftrace, 'village.tif', ...found)).buildings).toMatchObject({ labelled: 3, found: 3 });
});

test('train refuses to overwrite a scene’s labels', async ({ rooftrace, outputDirectory }) => {
  const { code } = await rooftrace(
    'train',
    'village.tif',
    '-o',
    'village.buildings.geojson',
    ...SMALL_RECIPE,
    '--steps',
    '1',
  );
  expect([code, readFileSync(join(outputDirectory, 'village.buildings.geojson'), 'utf8')]).toEqual([1, createLabels()]);
});

test('evaluate scores each tile of the given VOC split once', async ({ rooftrace, save }) => {
  await rooftrace('export-voc', 'village.tif', '--labels', 'village.buildings.geojson', '-o', 'voc');
  const countLabelled = async (...ids) => {
    await save('voc/VOCdevkit/VOC2012/ImageSets/Segmentation/test.txt', ids.join('\r\n'));
    return (await evaluate(rooftrace, 'voc', '--split', 'test', '--model', 'fast')).buildings.labelled;
  };
  const [first, second] = ['village_000000_000000', 'village_000000_000512'];
  const firstCount = await countLabelled(first);
  expect(firstCount).toBeGreaterThan(0);
  expect(await countLabelled(first, first)).toBe(firstCount);
  expect(await countLabelled(first, second)).toBeGreaterThan(firstCount);
  expect(await rooftrace('evaluate', 'voc', '--split', 'tset')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('lists no tiles in tset.txt'),
  });
});

test('pretrained weights are downloaded from HF_ENDPOINT with HF_TOKEN, directly or through the proxy', async ({
  rooftrace,
}) => {
  const requests = [];
  await using server = createServer((request, response) => {
    requests.push([request.url, request.headers.authorization]);
    response.end(request.url.includes('portal') ? '<html>Log in</html>' : readFileSync('models/fast.safetensors'));
  });
  const tunnels = [];
  await using proxy = createServer((request, response) => {
    tunnels.push(request.url);
    response.writeHead(502).end();
  }).on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await Promise.all([server, proxy].map((listener) => once(listener.listen(0, '127.0.0.1'), 'listening')));
  const [host, proxyHost] = [server, proxy].map((listener) => `127.0.0.1:${listener.address().port}`);
  const setProxy = (url) =>
    Object.assign(process.env, { http_proxy: url, HTTP_PROXY: url, no_proxy: '', NO_PROXY: '' });
  Object.assign(process.env, { HF_ENDPOINT: `http://${host}/`, HF_TOKEN: 'test-token' });
  const train = (name) =>
    rooftrace(
      'train',
      'village.tif',
      '--pretrained',
      name,
      '--steps',
      '1',
      '--batch',
      '1',
      '--crop',
      '32',
      '-o',
      'm.safetensors',
    );

  setProxy('');
  expect(await train('owner/model')).toMatchObject({ code: 0 });
  expect(requests).toEqual([['/owner/model/resolve/main/model.safetensors', 'Bearer test-token']]);
  expect(await train('owner/portal')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('could not be downloaded'),
  });

  setProxy(`http://${proxyHost}`);
  expect(await train('owner/other')).toMatchObject({ code: 1, stderr: expect.stringContaining('HTTPS_PROXY') });
  expect([requests.length, tunnels[0]]).toEqual([2, expect.stringContaining(host)]);
});

import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { hashGraph, INFERENCE_PATH, MARKER_HEADER } from '../src/network/runtime/loopback-protocol.ts';
import { generateVillage } from '../src/sample/village.ts';
import { expect, ROOFTRACE, test } from './support/test.ts';

const village = generateVillage(448, 384, 3);
const listAreas = (features) => features.map(({ properties }) => Math.round(properties.area_m2)).sort((a, b) => a - b);

/** Sends one request to the endpoint of the test's own server. Unlike `fetch`, it can set Host and Origin. */
function getStatus(baseURL, { path = '', method = 'GET', headers, body }) {
  const { promise, resolve, reject } = Promise.withResolvers();
  request(new URL(INFERENCE_PATH + path, baseURL), { method, headers }, (response) =>
    resolve(response.resume().statusCode),
  )
    .on('error', reject)
    .end(body);
  return promise;
}

test('detection runs on the server’s native runtime, and finishes on WebAssembly if the server fails', async ({
  app,
  page,
  save,
}) => {
  await app.open(await save('village.tif', village.pixels));
  await app.detect();
  await expect(page.getByTestId('device')).toContainText('ONNX Runtime');
  const expected = listAreas(await app.getFeatures());
  expect(expected.length).toBeGreaterThan(0);

  await page.context().route(new RegExp(`${INFERENCE_PATH}\\w+`), (route) => route.abort());
  await app.detect();
  await expect(page.getByTestId('device')).toContainText('WebAssembly');
  expect(listAreas(await app.getFeatures())).toEqual(expected);
});

test('a large image’s model is loaded before Detect is pressed, which adds no building and changes no result', async ({
  app,
  page,
  save,
}) => {
  const enlarged = await sharp(village.pixels.data, { raw: { ...village.pixels, channels: 4 } })
    .resize(5600)
    .tiff({ tile: true })
    .toBuffer();
  const files = [
    await save('large.tif', enlarged),
    await save('large.tfw', '0.01 0 0 -0.01 491200 3152400'),
    await save('large.prj', 'EPSG:32647'),
  ];
  const warmUpResponse = page
    .context()
    .waitForEvent('response', (response) => response.request().method() === 'POST' && response.ok());
  await app.open(files);
  await warmUpResponse;
  await expect(app.count).toHaveText('0');

  const modelRequests = [];
  page
    .context()
    .on('request', (request) => request.url().endsWith('.safetensors') && modelRequests.push(request.url()));
  await app.detect();
  expect(modelRequests).toEqual([]);
  const areas = listAreas(await app.getFeatures());
  expect(areas.length).toBeGreaterThan(0);

  await app.detect();
  expect(modelRequests).toHaveLength(1);
  expect(listAreas(await app.getFeatures())).toEqual(areas);
});

test('the inference endpoint answers only its own page, and stores only traced graphs', async ({ baseURL }) => {
  const { origin, port } = new URL(baseURL);
  const headers = { [MARKER_HEADER]: '1', origin };
  expect(await getStatus(baseURL, { headers })).toBe(204);
  for (const refused of [
    { headers: { origin } },
    { headers: { ...headers, origin: 'https://example.com' } },
    { headers: { ...headers, origin: 'null' } },
    { headers: { ...headers, origin: 'http://127.0.0.1:1' } },
    { headers: { ...headers, host: `example.com:${port}`, origin: `http://example.com:${port}` } },
    { method: 'OPTIONS', headers: { origin: 'https://example.com', 'access-control-request-method': 'POST' } },
  ]) {
    expect(await getStatus(baseURL, refused), JSON.stringify(refused)).toBe(403);
  }

  const body = await readFile('src/network/external/fixtures/deepness.onnx');
  const path = await hashGraph(body);
  expect(await getStatus(baseURL, { method: 'PUT', path, headers, body })).toBe(400);
  expect(await getStatus(baseURL, { method: 'POST', path, headers, body: '' })).toBe(404);
  const oversized = { ...headers, 'content-length': 2 ** 29 };
  expect(await getStatus(baseURL, { method: 'POST', path, headers: oversized })).toBe(413);
});

test('the default model is Accurate, and Fast is offered when its measured speed means a long wait', async ({
  app,
  page,
  save,
}) => {
  await page.evaluate(() => localStorage.setItem('rooftrace/seconds-per-km2/CPU (ONNX Runtime × 1)/accurate', '1e6'));
  await page.goto('');
  await app.open(await save('village.tif', village.pixels));
  await expect(page.getByTestId('model-name')).toHaveText('Accurate');
  await app.button('Detect with Fast').click();
  await expect(page.getByText(/^Found /)).toBeVisible();
  await expect(page.getByTestId('model-name')).toHaveText('Fast');

  await app.button('Choose the model').click();
  await page.getByRole('menuitem', { name: 'Diagnostics' }).click();
  await expect(page.getByRole('dialog')).toContainText('CPU (ONNX Runtime');
});

test('segment runs on WebAssembly where the native package cannot load', async ({ save, outputDirectory }) => {
  await save('village.tif', village.pixels);
  const hook = await save(
    'block-native.cjs',
    `require('node:module').registerHooks({
      resolve: (specifier, context, next) => next(specifier.replace('onnxruntime-node', 'not-installed'), context),
    });`,
  );
  const words = ['--require', hook, ROOFTRACE, 'segment', 'village.tif', '--model', 'fast', '-o', 'found.geojson'];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { cwd: outputDirectory });
  expect(stderr).toContain('WebAssembly');
  expect(stdout).toMatch(/Wrote [1-9]/);
});

import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createPixels, getPixelWords } from '../src/platform/pixels.ts';
import { expect, test } from './support/test.ts';

const getFixturePath = (name) => resolve(`src/network/external/fixtures/${name}.onnx`);

/** Red roofs of 240 and 96 m² on grass, in 10 cm pixels. The first crosses the borders of tiles. */
function createRedRoofs() {
  const pixels = createPixels(640, 480);
  const words = getPixelWords(pixels).fill(0xff408060);
  for (const [x, y, width, height] of [
    [160, 160, 200, 120],
    [440, 320, 120, 80],
  ]) {
    for (let row = y; row < y + height; row++) words.fill(0xff4040c0, row * 640 + x, row * 640 + x + width);
  }
  return pixels;
}

const listAreas = (features) => features.map(({ properties }) => Math.round(properties.area_m2 / 4) * 4);

/** The same rule as a TensorFlow.js graph, for levels from 0 to 255 with channels last. */
async function saveGraph(save) {
  const float = { type: 'DT_FLOAT' };
  const constant = (name) => ({ name, op: 'Const', attr: { dtype: float } });
  const shape = { shape: { dim: [-1, -1, -1, 3].map((size) => ({ size })) } };
  const ones = { list: { i: [1, 1, 1, 1] } };
  const sliding = { strides: ones, dilations: ones, padding: { s: btoa('SAME') } };
  const node = [
    { name: 'image', op: 'Placeholder', attr: { dtype: float, shape } },
    constant('filter'),
    constant('bias'),
    { name: 'mixed', op: 'Conv2D', input: ['image', 'filter'], attr: sliding },
    { name: 'logits', op: 'AddV2', input: ['mixed', 'bias'] },
  ];
  const weights = [
    { name: 'filter', shape: [1, 1, 3, 1], dtype: 'float32' },
    { name: 'bias', shape: [1], dtype: 'float32' },
  ];
  const json = {
    format: 'graph-model',
    modelTopology: { node, versions: { producer: 1 } },
    weightsManifest: [{ paths: ['w.bin'], weights }],
  };
  return [
    await save('model.json', JSON.stringify(json)),
    await save('w.bin', Float32Array.of(20 / 255, -20 / 255, 0, -4)),
  ];
}

test('the command line runs other tools’ models, from their metadata or from flags', async ({
  rooftrace,
  save,
  outputDirectory,
}) => {
  await save('red.tif', createRedRoofs());
  await saveGraph(save);
  for (const flags of [
    [getFixturePath('deepness')],
    [getFixturePath('split')],
    [getFixturePath('logits'), '--model-resolution', '0.2', '--normalise', 'imagenet'],
    [
      getFixturePath('class-numbers'),
      '--model-resolution',
      '0.4',
      '--normalise',
      '0-1',
      '--model-classes=-,-,building',
    ],
    ['model.json', '--model-resolution', '0.2', '--normalise', '0-255'],
  ]) {
    const { code, stderr } = await rooftrace('segment', 'red.tif', '-o', 'found.geojson', '--model', ...flags);
    expect(code, stderr).toBe(0);
    expect(listAreas(JSON.parse(await readFile(join(outputDirectory, 'found.geojson'))).features), flags[0]).toEqual([
      240, 96,
    ]);
  }
});

test('a model that cannot be run is refused with the cause', async ({ rooftrace, save }) => {
  await save('red.tif', createRedRoofs());
  for (const [model, cause] of [
    [getFixturePath('logits'), 'Pass --model-resolution and --normalise'],
    [await save('split.onnx', await readFile(getFixturePath('split'))), 'needs its weights file “split.onnx.data”'],
    [getFixturePath('refused-detector'), 'Detector'],
    [getFixturePath('refused-classifier'), 'its output is 1 × 1 × 1 × 1, not a map'],
    [getFixturePath('refused-grey'), 'its input is 1 × 1 × 128 × 128, not one RGB image'],
    [
      await save('cut.onnx', (await readFile(getFixturePath('deepness'))).subarray(0, 99)),
      'is not a segmentation model',
    ],
    [await save('layers.json', '{"format": "layers-model"}'), 'Convert it to a graph model'],
  ]) {
    const { code, stderr } = await rooftrace('segment', 'red.tif', '-o', 'found.geojson', '--model', model);
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  }
});

test('a dropped model is used and kept, and a wrong one leaves it in place', async ({ app, page, save }) => {
  const image = await save('red.tif', createRedRoofs());
  await app.open(image);
  await app.drop('deepness.onnx', await readFile(getFixturePath('deepness')));
  await expect(page.getByText('now uses “deepness”')).toBeVisible();
  await app.drop('grey.onnx', await readFile(getFixturePath('refused-grey')));
  await expect(app.alert).toContainText('not one RGB image');

  await page.goto('');
  await app.open(image);
  await app.detect();
  expect(listAreas(await app.getFeatures()).sort()).toEqual([240, 96]);
});

test('a form with a live preview asks what a model does not say', async ({ app, page, save }) => {
  await app.open(await save('red.tif', createRedRoofs()));
  await app.choose(await saveGraph(save));
  const measureHighlightedArea = () =>
    page.getByRole('img', { name: 'Preview' }).evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && red > 200).length * 0.2 ** 2;
    });
  await page.getByLabel('Its input').selectOption('From 0 to 255');
  await expect.poll(measureHighlightedArea).toBeCloseTo(336, -1);
  await app.button('Use this model').click();
  await app.detect();
  expect(listAreas(await app.getFeatures()).sort()).toEqual([240, 96]);
});

test('ONNX also runs on WebGPU', async ({ app, page, save }) => {
  await page.goto('?device=software-gpu');
  await app.open(await save('red.tif', createRedRoofs()));
  await app.choose(getFixturePath('deepness'));
  await expect(page.getByText('now uses “deepness”')).toBeVisible();
  await app.detect();
  await expect(page.getByTestId('device')).toContainText('WebGPU');
  expect(listAreas(await app.getFeatures()).sort()).toEqual([240, 96]);
});

test('the app imports an ONNX model together with its external data file', async ({ app, page, save }) => {
  await app.open(await save('red.tif', createRedRoofs()));
  await app.button('Choose the model').click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'Bring a model' }).click();
  await (await chooser).setFiles([`${getFixturePath('split')}.data`, getFixturePath('split')]);
  await expect(page.getByTestId('model-name')).toHaveText('split');
  await app.detect();
  expect(listAreas(await app.getFeatures()).sort()).toEqual([240, 96]);
});

test('the app exports the same ONNX file as export-model', async ({ app, page, save, rooftrace, outputDirectory }) => {
  expect((await rooftrace('export-model', 'fast', '-o', 'fast.onnx')).code).toBe(0);
  await app.open(await save('red.tif', createRedRoofs()));
  await app.button('Choose the model').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Export the model as ONNX' }).click();
  const exported = await readFile(await (await download).path());
  expect(exported.equals(await readFile(join(outputDirectory, 'fast.onnx')))).toBe(true);
});

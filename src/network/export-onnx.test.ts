import sharp from 'sharp';
import { expect, test } from 'vitest';
import { generateVillage } from '../sample/village.ts';
import { exportOnnxModel } from './export-onnx.ts';
import { inspectModel, loadModel, loadRooftraceModel } from './load-model.ts';
import { createPredictor, preparePredictor } from './predictor.ts';
import { listRuntimes } from './runtime/list-runtimes.ts';

const TILE_SIZE = 256;
const village = generateVillage(640, 640, 3).pixels;
const data = await sharp(village.data, { raw: { width: 640, height: 640, channels: 4 } })
  .resize(TILE_SIZE)
  .toBuffer();
const pixels = { width: TILE_SIZE, height: TILE_SIZE, data };
const [runtime] = await listRuntimes('cpu');

async function predictTile(model) {
  await using predictor = await createPredictor(await preparePredictor(model, pixels, runtime));
  return await predictor.predict(pixels);
}

/** `fast` with a second class, whose logit is the roof's minus 1. */
function addClass({ settings, tensors }) {
  const appendRoofChannel = (name, offset) => {
    const { shape, values } = tensors.get(name);
    const roof = values.subarray(0, values.length / 2).map((value) => value + offset);
    return [name, { shape: shape.with(0, 3), values: Float32Array.of(...values, ...roof) }];
  };
  return {
    settings: { ...settings, classes: ['dwelling', '棚'], tile: TILE_SIZE },
    tensors: new Map([...tensors, appendRoofChannel('head.weight', 0), appendRoofChannel('head.bias', -1)]),
  };
}

test('an exported model reads back with its settings, classes and edges', async () => {
  const model = addClass(await loadRooftraceModel(['fast']));
  const files = [new File([exportOnnxModel(model)], 'exported.onnx')];
  const imported = await loadModel({ files, form: (await inspectModel(files)).knownConfig });
  const { architecture: _, ...settings } = model.settings;
  expect(imported.settings).toEqual({ ...settings, fixedOverlap: 32 });

  const [expected, actual] = [await predictTile(model), await predictTile(imported)];
  for (const channel of [0, 1, 2]) expect(expected.some((level, i) => i % 3 === channel && level > 64)).toBe(true);
  expect(expected.filter((level, i) => Math.abs(level - actual[i]) > 1)).toHaveLength(0);
});

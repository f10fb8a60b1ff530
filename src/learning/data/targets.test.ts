import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { createScaling, IDENTITY, transformRings } from '../../geo/affine.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { createSeededRandom } from '../../platform/random.ts';
import { createOrthophoto, generatePixels } from '../../raster/image.fixture.ts';
import { startPortableBackend } from '../backend.ts';
import { createTargetBatch } from './batch.ts';
import { addBorder } from './border.ts';
import { addHaze } from './colour.ts';
import { createSceneExample } from './examples.ts';
import { ignoreJoinedEdges } from './party-walls.ts';
import { addPond } from './pond.ts';
import { createSampler } from './sampler.ts';
import { applySoftLabels } from './soft-labels.ts';

beforeAll(() => startPortableBackend());

// Pixels are 10 cm.
const createPixels = () => generatePixels(128, 128, () => [60, 60, 60]);
const image = createOrthophoto(createPixels());
const grid = { width: 128, height: 128, toImage: IDENTITY };
const createBox = (...box) => transformRings(image.placement.pixelToCrs, [createRectangle(...box)]);
const createExample = (...boxes) =>
  createSceneExample(image, { buildings: boxes.map((box) => ({ polygon: createBox(...box), classIndex: 0 })) });

/** The target and the loss weight of each output at one pixel. */
function readTargets(example, x, y, classes = ['building']) {
  const outputs = createTargetBatch([example.rasterizeLabels(grid)], { classes, metresPerPixel: 0.1 });
  const values = outputs.map(({ targets, weights }) =>
    [targets, weights].map((plane) => plane.dataSync()[y * 128 + x]),
  );
  tf.dispose(outputs);
  return values;
}

const separated = createExample([20, 20, 40, 40], [60, 20, 40, 40]);
const joined = createExample([20, 20, 80, 40], [20, 61, 80, 40]);

test('labels without party walls do not supervise edges inside a roof, if other labels have party walls', () => {
  const [[first], [second]] = ignoreJoinedEdges([[separated], [joined]]);
  expect(readTargets(first, 60, 40)[1]).toEqual([1, 1]);
  expect(readTargets(first, 40, 40)[1]).toEqual([0, 1]);
  expect(readTargets(second, 60, 40)).toEqual([
    [1, 1],
    [0, 0],
  ]);
  expect(readTargets(second, 20, 40)[1]).toEqual([1, 1]);
});

test('edges inside a roof are supervised if no labels have party walls', () => {
  const [[example]] = ignoreJoinedEdges([[joined]]);
  expect(readTargets(example, 60, 40)[1]).toEqual([0, 1]);
});

test('soft labels are resampled from the teacher’s grid, and supervise only the outputs that it has', () => {
  const unlabelled = createSceneExample(image, { buildings: [], withheld: [createBox(0, 100, 128, 28)] });
  const map = {
    grid: { width: 2, height: 1, toImage: createScaling(64, 128) },
    values: Uint8Array.of(51, 0, 204, 102),
  };
  const example = applySoftLabels(unlabelled, map);
  const expectClose = (actual, expected) =>
    expect(actual.flat()).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  expectClose(readTargets(example, 10, 10), [0.2, 1, 0, 1]);
  expectClose(readTargets(example, 100, 10, ['house', 'shed']), [0.8, 1, 0.4, 1, 0, 0]);
  expectClose(readTargets(example, 100, 110), [0.8, 0, 0.4, 0]);
});

test('a border is white, black or nodata, and is labelled as background', () => {
  const colours = new Set();
  for (let seed = 0; seed < 20; seed++) {
    const pixels = createPixels();
    const labels = createExample([0, 0, 128, 128]).rasterizeLabels(grid);
    addBorder(pixels, labels, createSeededRandom(seed));
    expect(labels.data.every((label, i) => (label === 0) === (pixels.data[4 * i] !== 60))).toBe(true);
    const index = 4 * labels.data.indexOf(0);
    colours.add(pixels.data.slice(index, index + 4).join());
  }
  expect(colours).toEqual(new Set(['255,255,255,255', '0,0,0,255', '0,0,0,0']));
});

test('haze lowers contrast, and leaves nodata unchanged', () => {
  const data = Uint8ClampedArray.of(0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 0);
  addHaze({ width: 3, height: 1, data }, () => 0.5);
  expect([data[1], data[5], data[9]]).toEqual([34, 238, 0]);
});

test('shadows are lifted in the requested fraction of crops', async () => {
  const lifter = {
    read: async ({ width, height }) => ({ pixels: generatePixels(width, height, () => [200, 200, 200]) }),
  };
  const example = { ...createExample([0, 0, 128, 128]), lifting: { lifter, probability: 0.2 } };
  const sampler = createSampler([[example]], { crop: 8, metresPerPixel: 0.1, augmentation: 'ff-swint' });
  const random = createSeededRandom(1);
  let liftedCount = 0;
  for (let i = 0; i < 300; i++) liftedCount += Number((await sampler.sampleCrop(random)).pixels.data[4 * 36] === 200);
  expect(liftedCount / 300).toBeCloseTo(0.2, 1);
});

test('a pond covers background and no roof', () => {
  const labels = separated.rasterizeLabels(grid);
  for (let seed = 0; seed < 5; seed++) {
    const pixels = createPixels();
    addPond(pixels, labels, createSeededRandom(seed));
    const paintedLabels = labels.data.filter((_, i) => pixels.data.subarray(4 * i, 4 * i + 3).join() !== '60,60,60');
    expect(paintedLabels.length).toBeGreaterThan(300);
    expect(new Set(paintedLabels)).toEqual(new Set([0]));
  }
});

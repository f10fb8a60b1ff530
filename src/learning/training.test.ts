import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { createScaling, transformRings } from '../geo/affine.ts';
import { createRectangle } from '../geometry/polygon.ts';
import { NETWORKS } from '../network/architecture.ts';
import { runNetwork } from '../network/network-runner.ts';
import { createSeededRandom } from '../platform/random.ts';
import { createOrthophoto, generatePixels } from '../raster/image.fixture.ts';
import { createAdamW } from './adamw.ts';
import { startPortableBackend } from './backend.ts';
import { computeContrastiveLoss, selectNegatives } from './contrast.ts';
import { createSceneExample } from './data/examples.ts';
import { subsampleLabels } from './data/label-fraction.ts';
import { createSampler, readCrop } from './data/sampler.ts';
import { computeBalancedDiceLoss, computeCrossEntropyLoss } from './loss.ts';
import { RECIPES } from './recipes.ts';
import { getLearningRate } from './schedule.ts';
import { runTrainingLoop } from './train.ts';
import { createTrainer } from './trainer.ts';
import { findBestThreshold } from './validation.ts';

beforeAll(() => startPortableBackend());

test('the losses follow their formulas, and ignore void', () => {
  const logits = tf.tensor([0.8, 0.4, 0.1, 0.2, 0.99].map((p) => Math.log(p / (1 - p))));
  const computeLoss = (loss) => loss(logits, tf.tensor([1, 0, 0, 0, 0]), tf.tensor([1, 1, 1, 1, 0])).arraySync();
  const balanced = -(0.75 * Math.log(0.8) + 0.25 * Math.log(0.6 * 0.9 * 0.8)) / 4;
  const dice = 1 - (2 * 0.8 + 1) / (1 + 0.64 + 0.16 + 0.01 + 0.04 + 1);
  expect(computeLoss(computeBalancedDiceLoss)).toBeCloseTo((balanced + dice) / 2, 5);
  expect(computeLoss(computeCrossEntropyLoss)).toBeCloseTo(-Math.log(0.8 * 0.6 * 0.9 * 0.8) / 4, 5);
});

test('AdamW’s first step is each weight’s rate, plus decay for matrices', () => {
  const [matrix, bias] = [[[2, 2]], [2]].map((values) => tf.variable(tf.tensor(values)));
  const optimiser = createAdamW(
    [
      { weight: matrix, rateMultiplier: 1 },
      { weight: bias, rateMultiplier: 0.5 },
    ],
    new Map(),
  );
  optimiser.update({ [matrix.name]: tf.tensor([[50, -0.1]]), [bias.name]: tf.tensor([3]) }, 0.1, 1);
  expect([...matrix.dataSync(), ...bias.dataSync()]).toEqual(
    [1.898, 2.098, 1.95].map((value) => expect.closeTo(value, 4)),
  );
});

test.each([
  ['polynomial', [0.5 * 0.96 ** 0.9, 0.5 ** 0.9, 0.01 ** 0.9]],
  ['cosine', [0.498, 0.5, 0.0002]],
])('the %s schedule', (schedule, rates) => {
  expect([5, 51, 100].map((step) => getLearningRate(step, { steps: 100, rate: 1, schedule }))).toEqual(
    rates.map((rate) => expect.closeTo(rate, 4)),
  );
});

test('the threshold is the one with the best IoU', () => {
  const histogram = { roof: Float64Array.of(0, 1, 1, 8), ground: Float64Array.of(80, 10, 10, 0) };
  expect(findBestThreshold([histogram])).toEqual({ threshold: 0.75, ious: [0.8], meanIou: 0.8 });
});

describe('contrastive learning', () => {
  const neverSample = () => 1;
  test('selects more hard negatives as progress rises, above a rising similarity', () => {
    const similarities = tf.tensor([Array.from({ length: 1000 }, (_, i) => (i < 40 ? 0.8 : 0.6) - i / 1e4)]);
    const counts = [0, 0.25, 0.7, 1].map((progress) =>
      tf.sum(selectNegatives(similarities, progress, neverSample)).arraySync(),
    );
    expect(counts).toEqual([0, 16, 44, 40]);
  });

  test('is InfoNCE', () => {
    const [anchors, positives, memory] = [
      [[1, 0]],
      [[0.8, 0.6]],
      [
        [0.96, 0.28],
        [0, 1],
      ],
    ].map((rows) => tf.tensor(rows));
    expect(
      computeContrastiveLoss(anchors, positives, memory, { progress: 1, random: neverSample }).arraySync(),
    ).toBeCloseTo(Math.log(1 + Math.exp(1.6)), 3);
  });
});

const isRoof = (x, y) => x >= 30 && x < 90 && y >= 40 && y < 80;
const image = createOrthophoto(generatePixels(128, 128, (x, y) => (isRoof(x, y) ? [230, 230, 230] : [30, 30, 30])));
const createBox = (...box) => transformRings(image.placement.pixelToCrs, [createRectangle(...box)]);
const example = createSceneExample(image, {
  buildings: [
    { polygon: createBox(30, 40, 30, 40), classIndex: 0 },
    { polygon: createBox(60, 40, 30, 40), classIndex: 1 },
  ],
});
const crop = await readCrop(example, { width: 32, height: 32, toImage: createScaling(4) });
const tinyRecipe = {
  ...RECIPES.fast,
  width: 16,
  steps: 30,
  batch: 2,
  crop: 32,
  metresPerPixel: 0.4,
  encoderRate: 0.1,
  rate: 3e-3,
};

test.each(['ff-swint', 'mha-dfpn'])(
  'labels stay aligned with pixels under the augmentation of %s',
  async (augmentation) => {
    const sampler = createSampler([[example]], { crop: 64, metresPerPixel: 0.15, augmentation });
    for (let seed = 0; seed < 20; seed++) {
      const { pixels, labels } = await sampler.sampleCrop(createSeededRandom(seed));
      const getExpected = (i) => (pixels.data[i * 4 + 3] === 0 ? 255 : Number(pixels.data[i * 4] > 125));
      expect(labels.data.filter((label, i) => (label === 2 ? 1 : label) !== getExpected(i)).length).toBeLessThan(100);
    }
  },
);

test('withheld areas are nodata in contrastive views', async () => {
  const withheld = createSceneExample(image, { buildings: [], withheld: [createBox(28, 38, 64, 44)] });
  const sampler = createSampler([[withheld]], { ...tinyRecipe, augmentation: 'ff-swint' });
  const views = await sampler.sampleViewPair(createSeededRandom(1));
  expect(views.map(({ data }) => Math.max(...data.filter((_, i) => i % 4 === 0)))).toEqual([30, 30]);
});

test('subsampleLabels voids the remaining area, and nests its subsets', () => {
  const wide = { ...example, image: { width: 6400, height: 1280 }, metresPerPixel: [0.1, 0.1] };
  const getLabelledFlags = (fraction) =>
    subsampleLabels([wide], fraction)[0]
      .rasterizeLabels({ width: 100, height: 20, toImage: createScaling(64) })
      .data.map((label) => label !== 255);
  const [tenth, third] = [getLabelledFlags(0.1), getLabelledFlags(0.3)];
  expect([tenth, third].map((flags) => flags.filter(Boolean).length)).toEqual([200, 600]);
  expect(tenth.every((flag, i) => flag <= third[i])).toBe(true);
});

// An optimiser step over millions of weights is slow on wasm, so the large encoders are frozen.
test.each(Object.keys(NETWORKS))('%s overfits a crop with two classes', async (name) => {
  const freeze = name === 'mha-dfpn-light' ? 0 : 4;
  const trainer = createTrainer(
    { ...tinyRecipe, ...NETWORKS[name], width: 64, freeze, classes: ['house', 'shed'] },
    new Map(),
  );
  const crops = [{ ...crop, features: await trainer.encode?.(crop) }];
  const losses = [];
  for (let step = 1; step <= tinyRecipe.steps; step++) losses.push(await trainer.runTrainingStep({ crops }, step));
  const output = await runNetwork(trainer.network, trainer.weights, crop.pixels);
  trainer.dispose();
  const getRoofAndShed = (x) => [0, 2].map((channel) => Math.round(output[(15 * 32 + x) * 3 + channel]));
  expect([3, 10, 19].map(getRoofAndShed)).toEqual([
    [0, 0],
    [1, 0],
    [1, 1],
  ]);
  expect(losses.at(-1)).toBeLessThan(losses[0] / 3);
});

test.each(['ff-swint', 'ff-dinov2'])('in %s the stages that are not frozen learn', async (name) => {
  const trainer = createTrainer({ ...tinyRecipe, ...NETWORKS[name], freeze: 2 }, new Map());
  const before = await trainer.exportWeights();
  await trainer.runTrainingStep({ crops: [crop] }, 1);
  const after = await trainer.exportWeights();
  trainer.dispose();
  const isUpdated = [...after]
    .filter(([key]) => key.endsWith('qkv.weight'))
    .map(([key, { values }]) => values.at(-1) !== before.get(key).values.at(-1));
  const frozen = name === 'ff-swint' ? 4 : 6;
  expect(isUpdated).toEqual(Array.from({ length: 12 }, (_, block) => block >= frozen));
});

describe('runTrainingLoop', () => {
  const runTraining = async (recipe, overrides) => {
    const reports = [];
    const onReport = async (report) => reports.push(report);
    const training = {
      recipe: { ...tinyRecipe, ...recipe },
      datasets: [[example]],
      validationSets: [],
      pretrained: new Map(),
    };
    return { model: await runTrainingLoop({ ...training, onReport, ...overrides }), reports };
  };

  test.each([{ contrast: 'progressive' }, { freeze: 4 }])(
    'with %o resumes exactly, and frees its tensors',
    async (overrides) => {
      const [recipe, tensors] = [{ ...overrides, steps: 4, reportEvery: 2 }, tf.memory().numTensors];
      const uninterrupted = await runTraining(recipe);
      const resumed = await runTraining(recipe, { resumeFrom: uninterrupted.reports[0].checkpoint });
      expect(resumed.reports.map(({ loss }) => loss)).toEqual([uninterrupted.reports[1].loss]);
      expect(resumed.model.tensors.get('head.weight')).toEqual(uninterrupted.model.tensors.get('head.weight'));
      expect(tf.memory().numTensors).toBe(tensors);
    },
  );

  test('stops early, and keeps the best weights', async () => {
    const { model, reports } = await runTraining(
      { rate: 1e-7, reportEvery: 1, patience: 2 },
      { validationSets: [[example]] },
    );
    expect(reports).toHaveLength(3);
    expect(model.tensors.get('head.bias')).toEqual(reports[0].checkpoint.tensors.get('head.bias'));
  });

  test('refuses the weights of another encoder', async () => {
    const pretrained = new Map([['conv1.weight', { shape: [1], values: Float32Array.of(1) }]]);
    await expect(runTraining({}, { pretrained })).rejects.toMatchObject({ code: 'training.weightMissing' });
  });
});

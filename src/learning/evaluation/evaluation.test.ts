import { expect, test } from 'vitest';
import { transformRings } from '../../geo/affine.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { createOrthophoto, generatePixels } from '../../raster/image.fixture.ts';
import { computePrecisionRecall } from './curve.ts';
import { evaluateTestSets } from './evaluate.ts';
import { createFeaturePredictor } from './predictors.ts';
import { renderEvaluationReport } from './report.tsx';
import { formatPValue, runPairedTTest } from './t-test.ts';

const image = createOrthophoto(generatePixels(400, 200, () => [90, 90, 90]));
const createBox = (x, y, width, height, attributes = {}) => ({
  polygon: transformRings(image.placement.pixelToCrs, [createRectangle(x, y, width, height)]),
  attributes,
});

/** Pixels are 10 cm. */
function evaluateScene(truth, found, { unknown, classes = ['building'], name = 'scene' } = {}) {
  const scene = { image, truth, unknown };
  return evaluateTestSets(
    [{ name, scenes: [async () => scene] }],
    createFeaturePredictor(async () => found),
    classes,
  );
}

const closeTo = (value) => expect.closeTo(value, 2);

test('scores a shifted building, a false negative and a false positive', async () => {
  const { scores, worstErrors } = await evaluateScene(
    [createBox(20, 20, 100, 80), createBox(200, 20, 20, 20)],
    [createBox(30, 20, 100, 80), createBox(300, 20, 20, 10)],
  );
  const [truePositives, falseNegatives, falsePositives] = [7200, 1200, 1000];
  const ground = 80_000 - truePositives - falseNegatives - falsePositives;
  expect(scores[0]).toMatchObject({
    pixels: {
      iou: truePositives / 9400,
      precision: truePositives / 8200,
      recall: truePositives / 8400,
      f1: (2 * truePositives) / 16_600,
      pixelAccuracy: (truePositives + ground) / 80_000,
      meanIou: closeTo((truePositives / 9400 + ground / 72_800) / 2),
      meanAccuracy: closeTo((truePositives / 8400 + ground / 71_600) / 2),
    },
    buildings: {
      labelled: 2,
      found: 2,
      matched: 1,
      f1: 0.5,
      hausdorffMetres: closeTo(1),
      boundaryF1: expect.closeTo(0.47, 1),
    },
    smallBuildings: { labelled: 1, found: 1, matched: 0, iou: 0, boundaryF1: 0 },
  });
  expect(worstErrors.map(({ kind, squareMetres }) => `${Math.round(squareMetres)} ${kind}`).sort()).toEqual([
    '2 false positive',
    '4 false negative',
    '8 false negative',
    '8 false positive',
  ]);
});

test('an outline offset by 20 cm has a median error of 20 cm', async () => {
  const { scores } = await evaluateScene([createBox(20, 20, 100, 80)], [createBox(18, 18, 104, 84)]);
  expect(scores[0].buildings).toMatchObject({ outlineErrorMetres: closeTo(0.2), boundaryF1: 1 });
});

test('unlabelled areas are not scored, and a wrong class affects only the per-class scores', async () => {
  const { scores } = await evaluateScene(
    [createBox(20, 20, 50, 50, { class: 'shell' })],
    [createBox(20, 20, 50, 50), createBox(300, 20, 50, 50)],
    {
      unknown: [createBox(250, 0, 150, 200).polygon],
      classes: ['building', 'shell'],
    },
  );
  expect(scores[0]).toMatchObject({
    averagePrecision: 1,
    buildings: { f1: 1 },
    pixels: { iou: 1, classes: [{ iou: 1 }, { iou: 0 }, { iou: 0 }] },
  });
});

test('the parts of a multipart label count as one building', async () => {
  const parts = [createBox(20, 20, 50, 50), createBox(75, 20, 50, 50)].map((part) => ({ ...part, group: 0 }));
  const { scores } = await evaluateScene(parts, [createBox(20, 20, 105, 50)]);
  expect(scores[0]).toMatchObject({
    buildings: { labelled: 1, matched: 1 },
    corrections: { noCorrection: 1, joined: 0 },
  });
});

test('average precision is scikit-learn’s', () => {
  const curve = computePrecisionRecall({ roof: Float64Array.of(0, 1, 0, 1), ground: Float64Array.of(1, 0, 1, 0) });
  expect(curve.averagePrecision).toBeCloseTo(5 / 6, 9);
});

test.each([
  [[1, 3], 2, 0.295167],
  [[1, 2, 4], 2.645751, 0.118083],
  [[0.5, -0.2, 0.9, 0.4, 0.1, 0.7], 2.44949, 0.057973],
  [[-1, -2, 0, -3, -1, -2, 1], -2.247806, 0.065639],
])('the t-test is SciPy’s for %j', (differences, t, p) => {
  expect(runPairedTTest(differences)).toMatchObject({ t: expect.closeTo(t, 5), p: expect.closeTo(p, 5) });
});

test('a very small p-value does not round to zero, and one pair has none', () => {
  const differences = Array.from({ length: 40 }, (_, i) => 1 + (i % 2) / 10);
  expect(formatPValue(runPairedTTest(differences).p)).toBe('3.3e-53');
  expect(runPairedTTest([1]).p).toBeNaN();
});

test('counts outlines that need no correction, and joined, split and false buildings', async () => {
  const lShape = [
    [
      [10, 110],
      [70, 110],
      [70, 165],
      [65, 165],
      [65, 170],
      [10, 170],
    ],
  ];
  const { scores } = await evaluateScene(
    [
      createBox(10, 110, 60, 60),
      createBox(10, 10, 50, 50),
      createBox(60, 10, 50, 50),
      createBox(150, 10, 100, 50),
      createBox(300, 10, 20, 20),
    ],
    [
      { polygon: transformRings(image.placement.pixelToCrs, lShape), attributes: {} },
      createBox(10, 10, 100, 55),
      createBox(150, 10, 45, 50),
      createBox(200, 10, 45, 50),
      createBox(300, 110, 40, 40),
    ],
  );
  // The 4 m² building is below the minimum area, and the image covers 0.08 ha.
  expect(scores[0].corrections).toEqual({
    noCorrection: 1 / 4,
    joined: 2,
    split: 1,
    falsePerHectare: expect.closeTo(12.5, 1),
    labelledCorners: 4,
    foundCorners: 6,
  });
});

test('the report shows the worst error, and keeps names as text', async () => {
  const evaluation = await evaluateScene([createBox(20, 20, 100, 80)], [], { name: '<script>' });
  const html = await renderEvaluationReport({ subject: 'a&b', evaluation });
  expect(html).toMatch(/a&amp;b.*&lt;script&gt;.*data:image\/jpeg.*80 m² false negative/s);
  expect(html).not.toContain('<script>');
});

import { expect, test } from 'vitest';
import { createRectangle } from '../../geometry/polygon.ts';
import { createMask, fillPolygon } from '../../geometry/rasterise.ts';
import { VOID } from '../voc/palette.ts';
import { compareLabels } from './label-errors.ts';

const createBox = (x, y) => [createRectangle(x, y, 40, 32)];
const ROOFS = [createBox(10, 10), createBox(90, 10)];

function compareWithRoofs(labels, voidPolygons = []) {
  const [buildingMask, probabilities] = [createMask(160, 120), createMask(160, 120)];
  for (const polygon of voidPolygons) fillPolygon(buildingMask, polygon, VOID);
  for (const polygon of labels) fillPolygon(buildingMask, polygon, 1);
  for (const polygon of ROOFS) fillPolygon(probabilities, polygon, 245);
  return compareLabels({
    labels,
    predictions: ROOFS,
    buildingMask,
    probabilities: probabilities.data,
    metresPerPixel: 0.25,
  });
}

test.each([
  ['missing', [ROOFS[0]], { prediction: ROOFS[1] }],
  ['false', [...ROOFS, createBox(50, 80)], { label: createBox(50, 80) }],
  ['shifted', [ROOFS[0], createBox(100, 16)], { label: createBox(100, 16), prediction: ROOFS[1] }],
])('reports a %s label once, with the outlines that correct it', (kind, labels, outlines) => {
  const errors = compareWithRoofs(labels);
  expect(errors).toMatchObject([{ kind, ...outlines }]);
  expect(errors[0].score).toBeGreaterThan(0.5);
});

test('a label that is one pixel off, and an unlabelled roof on void, are no errors', () => {
  expect(compareWithRoofs([createBox(11, 10)], [createBox(90, 10)])).toEqual([]);
});

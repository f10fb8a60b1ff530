import { expect, test } from 'vitest';
import { computeTunedFraction } from './fine-tune.ts';

test.each([
  [0, 0.65],
  [0.55, 0.65],
  [0.8, 0.32],
  [1, 0],
])('a base model with an IoU of %d takes a fraction of %d from the tuned decoder', (baseIou, expected) => {
  expect(computeTunedFraction(baseIou)).toBeCloseTo(expected, 5);
});

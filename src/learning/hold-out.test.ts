import { expect, test } from 'vitest';
import { passesHoldOut } from './hold-out.ts';

test.each([
  [0.54, 0.7, true],
  [0.8, 0.83, true],
  [0.8, 0.81, false],
  [0.54, 0.57, false],
  [0.8, 0.78, false],
  [1, 1, false],
  [0.5, Number.NaN, false],
])('a change in hold-out IoU from %d to %d passes: %s', (baseIou, tunedIou, expected) => {
  expect(passesHoldOut(baseIou, tunedIou)).toBe(expected);
});

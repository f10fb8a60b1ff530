import { expect, test } from 'vitest';
import { createRectangle } from '../../geometry/polygon.ts';
import { createTestSurvey, parsePath } from '../survey.fixture.ts';
import { createEdgeTest } from './image-edge.ts';
import { planReview } from './plan.ts';

const IMAGE = [createRectangle(0, 0, 200, 100)];

/** The plan's lists as building numbers. `coverage` is in ground metres. */
function getPlanNumbers(survey, coverage = IMAGE) {
  const plan = planReview(survey, createEdgeTest(survey, [survey.toCrs(coverage)], 0.3));
  return Object.fromEntries(Object.entries(plan).map(([name, shapes]) => [name, shapes.map(({ number }) => number)]));
}

function setPolygon({ survey, history }, index, text) {
  const shape = survey.listAll('buildings')[index];
  history.commit({ put: [{ ...shape, polygon: survey.toCrs([parsePath(text)]) }] });
}

test('of two rectangles the less confident comes first, and an irregular outline precedes both', () => {
  const fixture = createTestSurvey([10, 10, 10, 8, 0.89], [40, 10, 10, 8, 0.9], [70, 10, 10, 8, 0.85]);
  setPolygon(fixture, 1, '40 10, 54 10, 54 13, 43 13, 43 25, 40 25');
  expect(getPlanNumbers(fixture.survey).suggestions).toEqual([2, 3, 1]);
});

test('buildings cut by the image boundary or by a no-data hole are set aside, but not one that touches at a corner', () => {
  const fixture = createTestSurvey([0, 10, 10, 8, 0.5], [40, 0, 10, 8, 0.9], [90, 42, 10, 8, 0.9]);
  setPolygon(fixture, 1, '45 0, 50 5, 45 10, 40 5');
  const coverage = [...IMAGE, createRectangle(100, 40, 20, 20).toReversed()];
  expect(getPlanNumbers(fixture.survey, coverage)).toMatchObject({ suggestions: [2], edgeCut: [1, 3] });
});

test('suggestions that the confidence threshold hides in the work area are offered as missed roofs, likeliest first', () => {
  const { survey, history } = createTestSurvey(
    [10, 10, 10, 8, 0.55],
    [40, 10, 10, 8, 0.65],
    [70, 10, 10, 8, 0.9],
    [70, 40, 3, 2, 0.65],
    [150, 10, 10, 8, 0.65],
  );
  const workArea = [survey.toCrs([createRectangle(0, 0, 100, 100)])];
  history.commit({ settings: { minConfidence: 0.7, minArea: 10, workArea } });
  expect(getPlanNumbers(survey)).toMatchObject({ suggestions: [3], missed: [2, 1] });
});

import { expect, test } from 'vitest';
import { getTrustedLabels } from '../../formats/dataset/trusted-labels.ts';
import { createRectangle, getBounds } from '../../geometry/polygon.ts';
import { createTestSurvey } from '../survey.fixture.ts';
import { getSweepCells, isReviewed } from '../sweep.ts';
import { acceptShapes, getReviewQueue, markReviewed, markUnreviewed } from './reviewing.ts';
import { startDetectionRun } from './suggestions.ts';

/** Four cells of 52 × 49 m, south-east of the origin. */
const getCells = (survey) => getSweepCells(survey, { width: 1040, height: 980 }, [0, 0.1, 0, 0, 0, -0.1]);

test('getReviewQueue sorts the shown suggestions by ascending confidence', () => {
  const { survey, history, commitEdit, getBuildings } = createTestSurvey(
    [0, 0, 9, 8, 0.9],
    [20, 0, 9, 8, 0.6],
    [40, 0, 9, 8, 0.7],
    [60, 0, 3, 3, 0.8],
  );
  expect(getReviewQueue(survey)).toEqual(getBuildings(2, 3, 4, 1));
  commitEdit(acceptShapes, getBuildings(2));
  history.commit({ settings: { minConfidence: 0.75, minArea: 10 } });
  expect([survey.buildingCount, getReviewQueue(survey)]).toEqual([2, getBuildings(1)]);
});

test('markReviewed leaves a hidden suggestion unreviewed, and training data voids its ground', () => {
  const { survey, history, commitEdit, getShape, summarize } = createTestSurvey(
    [5, -20, 9, 8, 0.9],
    [20, -20, 9, 8, 0.6],
    [70, -20, 9, 8, 0.9],
  );
  const cells = getCells(survey);
  expect(cells.map(([ring]) => Math.round(getBounds(ring).minX))).toEqual([0, 52, 52, 0]);
  history.commit({ settings: { minConfidence: 0.75 } });
  commitEdit(markReviewed, [cells[0], cells[3]]);
  for (const trustsAll of [false, true])
    expect(getTrustedLabels(survey, trustsAll).unknown).toContain(getShape(2).polygon);
  history.commit({ settings: { minConfidence: 0 } });
  commitEdit(markUnreviewed, cells[3]);
  expect(summarize()).toEqual(['1 accepted 72', '2 suggested 72', '3 suggested 72']);
  expect(cells.map((cell) => isReviewed(survey, cell))).toEqual([true, false, false, false]);
});

test('the sweep and the queue keep to the work area, so a later detection finds the rest of the cell', () => {
  const boxes = [
    [5, -15, 9, 8],
    [35, -15, 9, 8],
    [5, -40, 9, 8],
  ];
  const { survey, history, commitEdit, createDetections, getBuildings, summarize } = createTestSurvey(
    ...boxes.slice(0, 2),
  );
  history.commit({ settings: { workArea: [survey.toCrs([createRectangle(0, -18, 30, 18)])] } });
  expect(getReviewQueue(survey)).toEqual(getBuildings(1));
  const [cell, ...otherCells] = getCells(survey);
  commitEdit(markReviewed, [cell]);
  expect([isReviewed(survey, cell), otherCells]).toEqual([true, []]);

  history.commit({ settings: { workArea: [] } });
  expect(isReviewed(survey, cell)).toBe(false);
  history.commit(startDetectionRun(survey).add(createDetections(...boxes)));
  expect(summarize()).toEqual(['1 accepted 72', '2 suggested 72', '3 suggested 72']);
});

test('a suggestion on a cell boundary is accepted once half of it has been reviewed', () => {
  const { survey, commitEdit, summarize } = createTestSurvey([50, -20, 10, 8]);
  commitEdit(markReviewed, [getCells(survey)[0]]);
  expect(summarize()).toEqual(['1 suggested 80']);
  commitEdit(markReviewed, [getCells(survey)[1]]);
  expect(summarize()).toEqual(['1 accepted 80']);
});

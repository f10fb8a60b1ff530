import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveOverlaps } from '../../detection/overlaps.ts';
import { createRectangle, getArea } from '../../geometry/polygon.ts';
import { BUILDING_TARGET, createTestSurvey } from '../survey.fixture.ts';
import { deleteShape } from './geometry-edit.ts';
import { setOutline } from './reshaping.ts';
import { acceptShapes, markReviewed } from './reviewing.ts';
import { startDetectionRun } from './suggestions.ts';

function runDetection({ survey, history, createDetections }, boxes, threshold) {
  const run = startDetectionRun(survey);
  history.commit(run.add(createDetections(...boxes), threshold), run);
  history.commit(run.finish(), run);
}

const setWorkArea = ({ survey, history }, ...box) =>
  history.commit({ settings: { workArea: [survey.toCrs([createRectangle(...box)])] } });

test('a new run keeps accepted and rejected roofs, renews suggestions under their numbers, and undoes as one step', () => {
  const { survey, history, commitEdit, getShape, createDetections, summarize } = createTestSurvey(
    [0, 0, 10, 8],
    [20, 0, 10, 8],
    [40, 0, 10, 8],
    [60, 0, 10, 8],
  );
  commitEdit(acceptShapes, [getShape(1)]);
  history.commit(deleteShape(getShape(2)));
  const [before, { id }] = [summarize(), getShape(3)];
  const run = startDetectionRun(survey);
  history.commit(run.add(createDetections([0, 0, 9, 8], [20, 0, 9, 8], [40, 0, 9, 8], [-9, 0, 10, 8])), run);
  // A cancelled run ends here, so suggestion 4 must still exist.
  expect(summarize()).toEqual(['1 accepted 80', '3 suggested 72', '4 suggested 80', '5 suggested 72']);
  history.commit(run.finish(), run);
  expect([summarize(), getShape(3).id]).toEqual([['1 accepted 80', '3 suggested 72', '5 suggested 72'], id]);
  history.undo();
  expect(summarize()).toEqual(before);
});

test('a shed drawn over a corner of a roof does not delete the roof', () => {
  const fixture = createTestSurvey([0, 0, 13, 10]);
  fixture.commitEdit(setOutline, BUILDING_TARGET, [createRectangle(10, 7, 4, 4)]);
  runDetection(fixture, [[0, 0, 13, 10]]);
  expect(fixture.summarize()).toEqual(['1 suggested 121', '2 accepted 16']);
});

test('a suggestion stays if the new detection that covers it is mostly an accepted building', () => {
  const fixture = createTestSurvey([0, 0, 12, 8], [12, 0, 5, 8]);
  fixture.commitEdit(acceptShapes, fixture.getBuildings(1));
  runDetection(fixture, [[0, 0, 17, 8]]);
  expect(fixture.summarize()).toEqual(['1 accepted 96', '2 suggested 40']);
});

test('a run in a work area keeps the roofs on its edge, and its threshold does not hide those outside', () => {
  const fixture = createTestSurvey();
  runDetection(
    fixture,
    [
      [14.9, 0, 10, 8, 0.6],
      [14, 10, 10, 8, 0.6],
      [40, 0, 10, 8, 0.6],
      [0, 0, 5, 5, 0.6],
    ],
    0.5,
  );
  setWorkArea(fixture, 0, 0, 20, 20);
  runDetection(fixture, [[15.1, 0, 10, 8]], 0.8);
  expect(fixture.summarize()).toEqual(['1 suggested 80', '2 suggested 80', '3 suggested 80']);
});

test('a run that separates two roofs leaves neither without an outline, even between batches', () => {
  const { survey, history, createDetections, summarize } = createTestSurvey([0, 0, 16, 8]);
  const run = startDetectionRun(survey);
  history.commit(run.add(createDetections([0, 0, 10, 8])));
  expect(summarize()).toEqual(['1 suggested 80', '2 suggested 48']);
  history.commit(run.add(createDetections([10, 0, 5.5, 8])));
  history.commit(run.finish());
  expect(summarize()).toEqual(['1 suggested 80', '2 suggested 44']);
});

test('a run adds nothing that is mostly on reviewed ground or mostly outside the work area', () => {
  const fixture = createTestSurvey([90, 0, 10, 8]);
  fixture.commitEdit(markReviewed, [[createRectangle(0, 0, 20, 20)]]);
  setWorkArea(fixture, 0, 0, 60, 20);
  runDetection(fixture, [
    [14, 0, 9, 8],
    [18, 10, 10, 7],
    [58, 0, 9, 8],
  ]);
  expect(fixture.summarize()).toEqual(['1 suggested 80', '2 suggested 70']);
});

test('a deleted drawing does not suppress a detection', () => {
  const fixture = createTestSurvey();
  fixture.commitEdit(setOutline, BUILDING_TARGET, [createRectangle(0, 0, 10, 8)]);
  fixture.history.commit(deleteShape(fixture.getShape(1)));
  runDetection(fixture, [[0, 0, 10, 8]]);
  expect(fixture.summarize()).toEqual(['2 suggested 80']);
});

test('batches in any order give the outlines that segment gives', async () => {
  const box = fc.tuple(fc.nat(20), fc.nat(12), fc.integer({ min: 3, max: 9 }), fc.integer({ min: 3, max: 9 }));
  const property = fc.property(fc.array(box, { maxLength: 8 }), fc.nat(8), (boxes, batchSize) => {
    const { survey, history, createDetections } = createTestSurvey();
    const detections = createDetections(...boxes.map((bounds, i) => [...bounds, 0.5 + ((i * 5) % 8) / 20]));
    const run = startDetectionRun(survey);
    for (const batch of [detections.slice(0, batchSize), detections.slice(batchSize)]) history.commit(run.add(batch));
    const summarize = (shapes) =>
      shapes.map(({ confidence, polygon }) => `${confidence} ${getArea(survey.toGround(polygon)).toFixed(1)}`).sort();
    expect(summarize(survey.listAll('buildings'))).toEqual(summarize(resolveOverlaps(detections, survey)));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a suggestion with imported values is never replaced or removed', () => {
  const fixture = createTestSurvey([0, 0, 10, 8], [20, 0, 10, 8]);
  fixture.history.commit({
    put: fixture.getBuildings(1, 2).map((shape) => ({ ...shape, attributes: { owner: 'A' } })),
  });
  runDetection(fixture, [[0, 0, 11, 8]]);
  expect(fixture.summarize()).toEqual(['1 suggested 80', '2 suggested 80']);
});

test('a finished run numbers its new suggestions from north to south, and the hidden ones last', () => {
  const { survey, history, createDetections, getOutline, getBuildings, commitEdit } = createTestSurvey();
  const run = startDetectionRun(survey);
  history.commit(run.add(createDetections([0, 0, 5, 5], [0, 10, 5, 5], [0, 40, 5, 5, 0.2], [0, 30, 5, 5]), 0.5), run);
  commitEdit(acceptShapes, getBuildings(2));
  history.commit(run.finish(), run);
  expect([1, 2, 3, 4].map((number) => Math.round(getOutline(number)[0][0][1]))).toEqual([30, 10, 0, 40]);
});

import { expect, test } from 'vitest';
import { getIntersectionArea, union } from '../../geometry/overlay.ts';
import { getFeatures } from '../features.ts';
import { getMemberBuildings } from '../homesteads.ts';
import { BUILDING_TARGET, createTestSurvey, parsePath } from '../survey.fixture.ts';
import { createHomestead, moveBuilding } from './homestead.ts';
import { proposeHomesteads } from './propose-homesteads.ts';
import { setOutline } from './reshaping.ts';
import { deleteShapes, getReviewQueue } from './reviewing.ts';

const listMembers = (survey) =>
  survey.listShown('homesteads').map((homestead) => getMemberBuildings(survey, homestead).map(({ number }) => number));

test('createHomestead stops at a neighbouring roof, takes the owner, and totals its buildings', () => {
  const { survey, commitEdit, typeValue, getBuildings, getOutline, summarize } = createTestSurvey(
    [0, 0, 10, 8],
    [14, 0, 6, 8],
    [20, -2, 6, 12],
  );
  typeValue(1, 'owner', '张三');
  typeValue(1, 'storeys', '2');
  typeValue(2, 'storeys', '1');
  commitEdit(createHomestead, getBuildings(1, 2));
  expect([summarize('homesteads'), listMembers(survey)]).toEqual([['1 accepted 210'], [[1, 2]]]);
  expect(getIntersectionArea(getOutline(1, 'homesteads'), getOutline(3))).toBeCloseTo(0);
  expect(getFeatures(survey).homesteads[0].attributes).toMatchObject({
    owner: '张三',
    buildings: 2,
    roof_m2: 128,
    floor_m2: 208,
  });
});

test('createHomestead follows an L with right angles', () => {
  const { commitEdit, getBuildings, getOutline, summarize } = createTestSurvey([0, 0, 20, 6], [0, 8, 6, 12]);
  commitEdit(createHomestead, getBuildings(1, 2));
  expect([summarize('homesteads'), getOutline(1, 'homesteads')[0].length]).toEqual([
    [`1 accepted ${22 * 8 + 8 * 14}`],
    6,
  ]);
});

test('createHomestead shares the edge of a homestead within 1.5 m, and does nothing inside one', () => {
  const { survey, commitEdit, getBuildings, getOutline, summarize } = createTestSurvey([0, 0, 10, 8], [13, 0, 10, 8]);
  for (const number of [1, 2]) commitEdit(createHomestead, getBuildings(number));
  expect(summarize('homesteads')).toEqual(['1 accepted 120', '2 accepted 130']);
  expect(union([getOutline(1, 'homesteads'), getOutline(2, 'homesteads')])).toHaveLength(1);
  expect(createHomestead(survey, getBuildings(1))).toEqual({});
});

test('createHomestead follows one L-shaped roof, and leaves out the open corner', () => {
  const { commitEdit, getBuildings, summarize } = createTestSurvey();
  commitEdit(setOutline, BUILDING_TARGET, [parsePath('0 0, 20 0, 20 6, 6 6, 6 20, 0 20')]);
  commitEdit(createHomestead, getBuildings(1));
  expect(summarize('homesteads')).toEqual([`1 accepted ${22 * 8 + 8 * 14}`]);
});

const VILLAGE = [
  [0, 0, 10, 8],
  [12, 0, 4, 4],
  [20, 0, 10, 8],
  [100, 0, 10, 8],
];

test('proposeHomesteads groups outbuildings with their house, for review, and does not repeat a rejected group', () => {
  const { survey, history, commitEdit, getShape } = createTestSurvey(...VILLAGE);
  commitEdit(proposeHomesteads);
  expect(listMembers(survey)).toEqual([[1, 2], [3], [4]]);
  expect(getReviewQueue(survey).filter(({ layer }) => layer === 'homesteads')).toHaveLength(3);
  history.commit(deleteShapes([getShape(3, 'homesteads')]));
  expect(proposeHomesteads(survey).put).toEqual([]);
});

test('moveBuilding moves the boundary around an adjacent roof, and assigns a distant one explicitly', () => {
  const { survey, commitEdit, getShape, getOutline, summarize } = createTestSurvey(...VILLAGE);
  commitEdit(proposeHomesteads);
  commitEdit(moveBuilding, getShape(2), getShape(2, 'homesteads'));
  expect(listMembers(survey)).toEqual([[1], [2, 3], [4]]);
  expect(getIntersectionArea(getOutline(2), getOutline(2, 'homesteads'))).toBeCloseTo(16);

  const before = summarize('homesteads');
  commitEdit(moveBuilding, getShape(2), getShape(3, 'homesteads'));
  expect([listMembers(survey), summarize('homesteads')]).toEqual([[[1], [3], [2, 4]], before]);
  commitEdit(moveBuilding, getShape(2), getShape(2, 'homesteads'));
  expect([listMembers(survey), getShape(2).homesteadId]).toEqual([[[1], [2, 3], [4]], undefined]);
});

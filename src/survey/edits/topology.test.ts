import { describe, expect, test } from 'vitest';
import { union } from '../../geometry/overlay.ts';
import { createRectangle, getBounds, getDistance, getEdges } from '../../geometry/polygon.ts';
import { getFeatures } from '../features.ts';
import { computeBuildingAreas } from '../footprint.ts';
import { BUILDING_TARGET, createTestSurvey, parsePath } from '../survey.fixture.ts';
import { HOMESTEAD_TARGET } from './geometry-edit.ts';
import { setEaveWidth, setFloor } from './measurements.ts';
import { setOutline } from './reshaping.ts';
import { applyOutlines, planEdgeMove, planVertexMove } from './topology.ts';
import { moveShapes, pasteShapes } from './transforms.ts';
import { getWallBearing, listWalls, setWallLength } from './wall-length.ts';

const findWall = (survey, shape, bearing) =>
  listWalls(survey, shape).find((wall) => Math.round(getWallBearing(survey, wall)) % 360 === bearing);

describe('a shared boundary', () => {
  test.each([
    ['an equal wall', [10, 0, 10, 8], 8, ['1 accepted 64', '2 suggested 96']],
    ['an equal wall', [10, 0, 10, 8], 13, ['1 accepted 104', '2 suggested 56']],
    ['a shorter wall', [10, 2, 10, 4], 8, ['1 accepted 64', '2 suggested 48']],
    ['a longer wall', [10, -2, 10, 12], 8, ['1 accepted 64', '2 suggested 136']],
  ])('with %s moves in both shapes', (_, neighbour, x, expected) => {
    const { survey, commitEdit, getShape, getOutline, summarize } = createTestSurvey([0, 0, 10, 8], neighbour);
    commitEdit(applyOutlines, planEdgeMove(survey, findWall(survey, getShape(1), 90), [x, 4]));
    expect([summarize(), union([getOutline(1), getOutline(2)]).flat().length]).toEqual([expected, 1]);
  });

  test('moves in one shape when detached, or when the dragged wall is not the shared one', () => {
    const { survey, commitEdit, getShape, summarize } = createTestSurvey([0, 0, 10, 8], [10, 0, 10, 8]);
    commitEdit(applyOutlines, planEdgeMove(survey, findWall(survey, getShape(1), 0), [5, 10]));
    commitEdit(applyOutlines, planEdgeMove(survey, findWall(survey, getShape(1), 90), [8, 4], { isDetached: true }));
    expect(summarize()).toEqual(['1 accepted 80', '2 suggested 80']);
  });

  test('follows a corner of a homestead, at a T-junction too, without a gap', () => {
    const { survey, commitEdit, getShape, getOutline, summarize } = createTestSurvey();
    for (const box of [
      [0, 0, 10, 10],
      [10, 0, 10, 10],
      [0, 10, 20, 10],
    ])
      commitEdit(setOutline, HOMESTEAD_TARGET, [createRectangle(...box)]);
    const index = getOutline(1, 'homesteads')[0].findIndex((point) => getDistance(point, [10, 10]) < 0.01);
    commitEdit(
      applyOutlines,
      planVertexMove(survey, { shape: getShape(1, 'homesteads'), ringIndex: 0, index }, [12, 12]),
    );
    expect(summarize('homesteads')).toEqual(['1 accepted 120', '2 accepted 100', '3 accepted 180']);
  });
});

test('setWallLength keeps right angles, and moves the free end rather than a party wall', () => {
  const { survey, commitEdit, getShape, getOutline, summarize } = createTestSurvey([0, 0, 10, 8], [10, 0, 10, 8]);
  for (const [bearing, metres] of [
    [0, 9.5],
    [180, 10.25],
  ])
    commitEdit(setWallLength, findWall(survey, getShape(1), bearing), metres);
  expect(getBounds(getOutline(1)[0])).toMatchObject({ minX: expect.closeTo(-0.25), maxX: expect.closeTo(10) });
  expect(summarize()).toEqual(['1 accepted 82', '2 suggested 80']);
});

test('setWallLength gives no edit for a length that no valid outline has', () => {
  const { survey, getShape } = createTestSurvey([0, 0, 10, 8]);
  expect(setWallLength(survey, findWall(survey, getShape(1), 0), 0.5)).toBeUndefined();
});

describe('eaves', () => {
  function createBuildingWithEaves(...neighbours) {
    const fixture = createTestSurvey([0, 0, 10, 8], ...neighbours);
    const { survey, history, commitEdit, getShape } = fixture;
    history.commit({ settings: { eaveWidth: 0.5 } });
    commitEdit(setEaveWidth, getShape(1), findWall(survey, getShape(1), 180).roofEdge, 1.5);
    return { ...fixture, getFootprintArea: (number) => computeBuildingAreas(survey, getShape(number)).footprint };
  }

  test('use the default width unless measured or on a party wall, and leave the roof unchanged', () => {
    const { survey, getShape, getFootprintArea } = createBuildingWithEaves([10.08, 0, 10, 8]);
    expect([getFootprintArea(1), getFootprintArea(2)]).toEqual([expect.closeTo(9.5 * 6), expect.closeTo(9.5 * 7)]);
    expect(getFeatures(survey).buildings[0]).toMatchObject({
      polygon: getShape(1).polygon,
      attributes: { footprint_m2: 57 },
    });
    const [{ polygon }] = getFeatures(survey, { outline: 'footprint' }).buildings;
    expect(getBounds(survey.toGround(polygon)[0]).minY).toBeCloseTo(1.5);
  });

  test('stay on their wall through a drag, a rotation and a paste', () => {
    const { survey, commitEdit, getShape, getFootprintArea } = createBuildingWithEaves();
    commitEdit(applyOutlines, planEdgeMove(survey, findWall(survey, getShape(1), 180), [5, -4]));
    commitEdit(moveShapes, [getShape(1)], ([x, y]) => [50 - y, x]);
    commitEdit(pasteShapes, [getShape(1)], [100, 100]);
    expect([getFootprintArea(1), getFootprintArea(2)]).toEqual([expect.closeTo(90), expect.closeTo(90)]);
  });

  test('make a typed length apply to the wall, not to the roof', () => {
    const { survey, commitEdit, getShape, getOutline } = createBuildingWithEaves();
    commitEdit(setWallLength, findWall(survey, getShape(1), 90), 7.25);
    const lengths = getEdges(getOutline(1)).map((edge) => getDistance(...edge).toFixed(2));
    expect(new Set(lengths)).toEqual(new Set(['10.00', '9.25']));
  });

  test('give the floor area, with half-counted parts at half', () => {
    const { survey, commitEdit, typeValue, getShape } = createBuildingWithEaves();
    expect(computeBuildingAreas(survey, getShape(1)).floor).toBeUndefined();
    typeValue(1, 'storeys', '3');
    commitEdit(setFloor, getShape(1), 2, { area: 20, halfArea: 9 });
    expect(getFeatures(survey).buildings[0].attributes.floor_m2).toBe(54 + 54 + 24.5);
  });
});

test('pasteShapes clips the copy, never an existing shape', () => {
  const { commitEdit, typeValue, getShape, summarize } = createTestSurvey([0, 0, 10, 8]);
  typeValue(1, 'use', 'house');
  commitEdit(pasteShapes, [getShape(1)], [5, 4]);
  commitEdit(pasteShapes, [getShape(1)], [13, 4]);
  expect([summarize(), getShape(2).attributes]).toEqual([['1 accepted 80', '2 accepted 64'], { use: 'house' }]);
});

test('a party wall with a slight kink and a gap of a pixel moves as one wall, in both buildings', () => {
  const { survey, commitEdit, getShape, getOutline } = createTestSurvey([10.1, 0, 10, 8]);
  commitEdit(setOutline, BUILDING_TARGET, [parsePath('0 0, 10.1 0, 10.1 5, 10 8, 0 8')]);
  commitEdit(applyOutlines, planEdgeMove(survey, findWall(survey, getShape(2), 90), [8.1, 2]));
  expect([getBounds(getOutline(2)[0]).maxX, getBounds(getOutline(1)[0]).minX]).toEqual([
    expect.closeTo(8.1),
    expect.closeTo(8),
  ]);
});

import { describe, expect, test } from 'vitest';
import { subtractPoints } from '../../geometry/lines.ts';
import { getIntersectionArea, union } from '../../geometry/overlay.ts';
import { createRectangle, getDistance, getEdges } from '../../geometry/polygon.ts';
import { findShapeAt } from '../queries.ts';
import { BUILDING_TARGET, createTestSurvey, parsePath } from '../survey.fixture.ts';
import { setClass } from './attributes.ts';
import { HOMESTEAD_TARGET } from './geometry-edit.ts';
import {
  joinShapes,
  offsetShapes,
  reshapeByLine,
  setOutline,
  simplifyShapes,
  splitShapes,
  squareShapes,
} from './reshaping.ts';
import { eraseStroke, paintStroke } from './strokes.ts';

describe('setOutline', () => {
  test.each([
    ['around', [-0.5, -0.5, 11, 9], 99],
    ['just inside', [0.3, 0.3, 9.4, 7.4], 70],
  ])('drawing %s a building redraws it, and keeps its id, number, class and fields', (_, box, area) => {
    const { history, commitEdit, typeValue, getShape, summarize } = createTestSurvey([0, 0, 10, 8]);
    typeValue(1, 'owner', '张三');
    history.commit(setClass([getShape(1)], 'under construction'));
    const { id } = getShape(1);
    commitEdit(setOutline, BUILDING_TARGET, [createRectangle(...box)]);
    expect(summarize()).toEqual([`1 accepted ${area}`]);
    expect(getShape(1)).toMatchObject({ id, className: 'under construction', attributes: { owner: '张三' } });
  });

  test('redraws a homestead in the same way', () => {
    const { commitEdit, typeValue, getShape, summarize } = createTestSurvey();
    commitEdit(setOutline, HOMESTEAD_TARGET, [createRectangle(0, 0, 20, 20)]);
    typeValue(1, 'owner', '张三', 'homesteads');
    commitEdit(setOutline, HOMESTEAD_TARGET, [createRectangle(1, 1, 18, 18)]);
    expect([summarize('homesteads'), getShape(1, 'homesteads').attributes]).toEqual([
      ['1 accepted 324'],
      { owner: '张三' },
    ]);
  });

  test('clips a neighbour, and discards the sliver that this leaves', () => {
    const { commitEdit, summarize } = createTestSurvey([0, 0, 10, 8]);
    commitEdit(setOutline, BUILDING_TARGET, [createRectangle(7, -2, 2.7, 12)]);
    expect(summarize()).toEqual(['1 suggested 56', '2 accepted 32']);
  });

  test('reports the swallowed shapes that have typed values', () => {
    const { survey, typeValue, getBuildings } = createTestSurvey([0, 0, 10, 8], [10, 0, 3, 3], [10, 4, 3, 3]);
    typeValue(2, 'owner', '张三');
    expect(setOutline(survey, BUILDING_TARGET, [createRectangle(0, 0, 13, 8)]).swallowed).toEqual(getBuildings(2));
    const stroke = { path: [[11.5, 1.5]], radius: 2.2 };
    expect(eraseStroke(survey, BUILDING_TARGET, stroke).swallowed).toEqual(getBuildings(2));
  });
});

describe('paintStroke', () => {
  test('extends the building under its centreline without clipping a neighbour that it grazes', () => {
    const { commitEdit, summarize } = createTestSurvey([0, 0, 10, 8], [10, 8.5, 10, 8]);
    commitEdit(paintStroke, BUILDING_TARGET, { path: parsePath('9 8, 20 8'), radius: 1 });
    expect(summarize()).toEqual(['1 accepted 98', '2 suggested 80']);
  });

  test('joins the buildings that it crosses under the number of the largest', () => {
    const { commitEdit, summarize } = createTestSurvey([0, 0, 4, 8], [6, 0, 10, 8]);
    commitEdit(paintStroke, BUILDING_TARGET, { path: parsePath('2 4, 9 4'), radius: 1 });
    expect(summarize()).toEqual(['2 accepted 116']);
  });

  test('creates a building that is circular in ground metres', () => {
    const { commitEdit, getOutline } = createTestSurvey();
    commitEdit(paintStroke, BUILDING_TARGET, { path: [[0, 0]], radius: 2 });
    const radii = getOutline(1)[0].map(([x, y]) => Math.hypot(x, y));
    expect(radii).toEqual(radii.map(() => expect.closeTo(2, 3)));
  });
});

test('a stroke across a suggestion leaves no narrow offcut as a second suggestion', () => {
  const { commitEdit, summarize } = createTestSurvey([0, 0, 10, 8]);
  commitEdit(setOutline, BUILDING_TARGET, [createRectangle(7, -10, 1.5, 30)]);
  expect(summarize()).toEqual(['1 suggested 56', '2 accepted 45']);
});

test('eraseStroke splits a building or cuts a hole in it', () => {
  const { survey, commitEdit, summarize } = createTestSurvey([0, 0, 10, 8]);
  commitEdit(eraseStroke, BUILDING_TARGET, { path: parsePath('3 -2, 3 10'), radius: 0.5 });
  expect(summarize()).toEqual(['1 accepted 52', '2 accepted 20']);
  commitEdit(eraseStroke, BUILDING_TARGET, { path: [[7, 4]], radius: 1 });
  expect(parsePath('7 4, 9 4').map((point) => findShapeAt(survey, 'buildings', point)?.number)).toEqual([undefined, 1]);
});

test('splitShapes extends its path to the boundary, and joinShapes reverses it with all attribute values', () => {
  const { commitEdit, typeValue, getShape, getBuildings, getOutline, summarize } = createTestSurvey([0, 0, 10, 8]);
  commitEdit(splitShapes, 'buildings', parsePath('3 -9, 3 1'));
  expect(summarize()).toEqual(['1 suggested 80']);
  commitEdit(splitShapes, 'buildings', parsePath('3 1, 3 4, 8 4'));
  expect(summarize()).toEqual(['1 accepted 52', '2 accepted 28']);
  expect(union([getOutline(1), getOutline(2)])).toHaveLength(1);
  typeValue(1, 'owner', '张三');
  typeValue(2, 'owner', '李四');
  commitEdit(joinShapes, getBuildings(2, 1));
  expect([summarize(), getShape(1).attributes, getOutline(1)[0].length]).toEqual([
    ['1 accepted 80'],
    { owner: '张三; 李四' },
    4,
  ]);
});

test('joinShapes closes a 0.5 m gap but not a 2.5 m gap', () => {
  const { survey, commitEdit, getBuildings, summarize } = createTestSurvey(
    [0, 0, 10, 8],
    [10.5, 0, 5, 8],
    [18, 0, 5, 8],
  );
  expect(joinShapes(survey, getBuildings(2, 3))).toBeUndefined();
  commitEdit(joinShapes, getBuildings(1, 2));
  expect(summarize()).toEqual(['1 accepted 124', '3 suggested 40']);
});

test.each([
  ['removes the smaller side', '8 -1, 8 9', '1 accepted 64'],
  ['adds the enclosed area', '9 2, 13 2, 13 6, 9 6', '1 accepted 92'],
  ['adds area between two boundary points', '10 0, 12 4, 10 8', '1 accepted 88'],
  ['ignores a single crossing', '8 -1, 8 4', '1 suggested 80'],
])('reshapeByLine %s', (_, path, expected) => {
  const { survey, history, summarize } = createTestSurvey([0, 0, 10, 8]);
  history.commit(reshapeByLine(survey, 'buildings', parsePath(path)) ?? {});
  expect(summarize()).toEqual([expected]);
});

describe('squareShapes', () => {
  const getMaxCosine = (polygon) =>
    Math.max(
      ...getEdges(polygon).map(([from, to], i, edges) => {
        const [a, b] = [subtractPoints(to, from), subtractPoints(...edges[(i + 1) % edges.length])];
        return Math.abs(a[0] * b[0] + a[1] * b[1]) / Math.hypot(...a) / Math.hypot(...b);
      }),
    );

  test.each([[[1, 2]], [[1]]])('on %j keeps the shared wall of two noisy rectangles', (numbers) => {
    const { commitEdit, getBuildings, getOutline } = createTestSurvey();
    commitEdit(setOutline, BUILDING_TARGET, [parsePath('0 0.3, 10 1, 9.4 9.2, -0.9 8')]);
    commitEdit(setOutline, BUILDING_TARGET, [parsePath('10 1, 17.2 1.9, 16.3 9.6, 9.4 9.2')]);
    commitEdit(squareShapes, getBuildings(...numbers));
    for (const number of numbers) expect(getMaxCosine(getOutline(number))).toBeLessThan(1e-3);
    const [a, b] = getOutline(1)[0].filter(([x]) => x > 5);
    const getWallDistance = ([x, y]) =>
      Math.abs((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0])) / getDistance(a, b);
    expect(getOutline(2)[0].filter((corner) => getWallDistance(corner) < 0.001).length).toBeGreaterThanOrEqual(2);
    expect(getIntersectionArea(getOutline(1), getOutline(2))).toBeLessThan(0.005);
  });

  test('turns a brush stroke into a rectangle', () => {
    const { commitEdit, getBuildings, getOutline } = createTestSurvey();
    commitEdit(paintStroke, BUILDING_TARGET, { path: parsePath('0 0, 8 2, 7.5 4, -0.5 2'), radius: 1.5 });
    commitEdit(squareShapes, getBuildings(1));
    expect([getOutline(1)[0].length, getMaxCosine(getOutline(1))]).toEqual([4, expect.closeTo(0, 3)]);
  });
});

test('simplifyShapes removes the vertices within its tolerance', () => {
  const { commitEdit, getBuildings, getOutline } = createTestSurvey();
  commitEdit(setOutline, BUILDING_TARGET, [parsePath('0 0, 5 0.1, 10 0, 10 8, 5 9, 0 8')]);
  commitEdit(simplifyShapes, getBuildings(1));
  expect(getOutline(1)[0]).toHaveLength(5);
});

describe('offsetShapes', () => {
  test('moves every wall, never collapses a shape, and stops at a neighbour', () => {
    const { commitEdit, getBuildings, summarize } = createTestSurvey([0, 0, 10.6, 8.6], [11, 0, 5, 9]);
    commitEdit(offsetShapes, getBuildings(1), -0.3);
    expect(summarize()).toEqual(['1 accepted 80', '2 suggested 45']);
    commitEdit(offsetShapes, getBuildings(1), -9);
    commitEdit(offsetShapes, getBuildings(1), 1);
    expect(summarize()).toEqual(['1 accepted 117', '2 suggested 45']);
  });

  test.each([
    [-0.3, 9.7 * 7.4],
    [0.5, 10.5 * 9],
    [-9, 80],
  ])('by %d m keeps a party wall shared', (metres, area) => {
    const { survey, commitEdit, getBuildings, getOutline } = createTestSurvey([0, 0, 10, 8], [10, 0, 10, 8]);
    commitEdit(offsetShapes, getBuildings(1, 2), metres);
    expect(getBuildings(1, 2).map((shape) => survey.getArea(shape))).toEqual([
      expect.closeTo(area),
      expect.closeTo(area),
    ]);
    expect(union([getOutline(1), getOutline(2)])).toHaveLength(1);
  });
});

import { describe, expect, test, vi } from 'vitest';
import { BUILDING_TARGET, createTestSurvey, parsePath } from '../../../survey/survey.fixture.ts';
import { TOOLS } from './index.ts';
import { snapToSurvey } from './snapping.ts';

const HIT_TOLERANCE_METRES = 0.3;

/** Starts a tool on a survey of the given boxes, without a map. Positions are written as “x y, x y”, in metres. */
function startTool(toolId, { boxes = [], selectedIndices = [], optionValues = {} } = {}) {
  const { survey, history } = createTestSurvey(...boxes);
  const listBuildings = () => survey.listShown('buildings');
  let selection = selectedIndices.map((index) => listBuildings()[index]);
  const context = {
    survey,
    getDrawTarget: () => BUILDING_TARGET,
    getOption: ({ id, defaultValue }) => optionValues[id] ?? defaultValue,
    commit: (edit) => history.commit(edit),
    getSelection: () => selection.map(({ layer, id }) => survey.get(layer, id)),
    setSelection(shapes) {
      selection = shapes;
    },
    snap: (...parameters) => snapToSurvey(survey, ...parameters),
    showInfo: vi.fn(),
    redraw() {},
  };
  const session = TOOLS[toolId].start(context);
  const createEvents = (text, modifiers) =>
    parsePath(text).map((position) => ({ position, hitToleranceMetres: HIT_TOLERANCE_METRES, ...modifiers }));
  return {
    context,
    session,
    hover: (text) => session.hover(createEvents(text)[0]),
    click(text, modifiers) {
      for (const event of createEvents(text, modifiers)) session.click(event);
    },
    drag(text, modifiers, typedKeys = '') {
      const [start, ...moves] = createEvents(text, modifiers);
      if (!session.press(start)) return;
      for (const event of moves) session.drag(event);
      for (const key of typedKeys) session.key(key);
      session.release();
    },
    getAreas: () => listBuildings().map((shape) => Number(survey.getArea(shape).toFixed(1))),
    getCornerCounts: () => listBuildings().map(({ polygon }) => polygon.flat().length),
  };
}

describe('the select tool', () => {
  const selectedBox = { boxes: [[0, 0, 10, 8]], selectedIndices: [0] };

  test('a drag from the middle of a wall moves the wall and adds no corner', () => {
    const tool = startTool('select', selectedBox);
    tool.drag('10 4, 12 4');
    expect([tool.getAreas(), tool.getCornerCounts()]).toEqual([[96], [4]]);
  });

  test('the insert handles lie outside the shape, and a drag from one adds a corner', () => {
    const tool = startTool('select', selectedBox);
    const { midpoints } = tool.session.getPreview(HIT_TOLERANCE_METRES);
    expect(midpoints).toContainEqual([expect.closeTo(10.63), expect.closeTo(4)]);
    tool.drag('10.63 4, 12 4');
    expect([tool.getAreas(), tool.getCornerCounts()]).toEqual([[88], [5]]);
  });

  test('a dragged party wall moves in both buildings by the typed distance, and Ctrl detaches it', () => {
    const tool = startTool('select', {
      ...selectedBox,
      boxes: [
        [0, 0, 10, 8],
        [10, 0, 10, 8],
      ],
    });
    tool.drag('10 4, 5 4', {}, '1.5');
    expect(tool.getAreas()).toEqual([68, 92]);
    tool.drag('8.5 4, 7 4', { isCtrl: true });
    expect(tool.getAreas()).toEqual([56, 92]);
  });

  test('the rotation handle turns the selection by the typed angle', () => {
    const tool = startTool('select', selectedBox);
    const { rotationHandle } = tool.session.getPreview(HIT_TOLERANCE_METRES);
    tool.drag(`${rotationHandle.join(' ')}, 3 10`, {}, '90');
    const [ring] = tool.context.survey.toGround(tool.context.getSelection()[0].polygon);
    expect(ring).toContainEqual([expect.closeTo(1), expect.closeTo(-1)]);
  });

  test('a value that is committed between the press and the drag is kept', () => {
    const { context, session } = startTool('select', selectedBox);
    session.press({ position: [10, 4], hitToleranceMetres: HIT_TOLERANCE_METRES });
    context.commit({ put: [{ ...context.getSelection()[0], attributes: { owner: 'A' } }] });
    session.drag({ position: [12, 4], hitToleranceMetres: HIT_TOLERANCE_METRES });
    session.release();
    expect(context.getSelection()[0]).toMatchObject({ attributes: { owner: 'A' }, revision: 2 });
  });

  test('hovering highlights the wall that a drag would move', () => {
    const tool = startTool('select', selectedBox);
    tool.hover('10.1 4');
    const { cursor, highlight } = tool.session.getPreview(HIT_TOLERANCE_METRES);
    expect([cursor, highlight.map(([x]) => Math.round(x))]).toEqual(['move', [10, 10]]);
  });

  test('Alt-click removes a corner, except from a triangle', () => {
    const tool = startTool('select', selectedBox);
    tool.click('10 8, 0 0', { isAlt: true });
    expect([tool.getAreas(), tool.getCornerCounts()]).toEqual([[40], [3]]);
  });

  test('Shift-click adds a shape to the selection or removes it', () => {
    const tool = startTool('select', {
      boxes: [
        [0, 0, 10, 8],
        [20, 0, 5, 5],
      ],
      selectedIndices: [0],
    });
    tool.click('22 2', { isShift: true });
    expect(tool.context.getSelection()).toHaveLength(2);
    tool.click('5 4', { isShift: true });
    expect(tool.context.getSelection().map((shape) => Math.round(tool.context.survey.getArea(shape)))).toEqual([25]);
  });
});

test('the reshape tool cuts off a spill with two clicks', () => {
  const tool = startTool('reshape', { boxes: [[0, 0, 10, 8]] });
  tool.click('8 -2, 8 10');
  expect(tool.getAreas()).toEqual([64]);
});

test('drawing a sliver changes nothing, and says why', () => {
  const tool = startTool('rectangle');
  tool.click('0 0, 9 0, 9 0.5');
  expect([tool.getAreas(), tool.context.showInfo.mock.calls.length]).toEqual([[], 1]);
});

test('the rectangle tool finishes on its third click', () => {
  const tool = startTool('rectangle');
  tool.click('0 0, 6 8, -4 3');
  expect(tool.getAreas()).toEqual([50]);
});

test('the polygon tool takes a typed length, and undo removes the last point', () => {
  const tool = startTool('polygon');
  tool.click('0 0');
  tool.hover('30 0');
  for (const key of ['1', '2', ',', '5', 'Enter']) tool.session.key(key);
  tool.click('12.6 4, 50 50');
  tool.session.undo();
  tool.session.key('Enter');
  expect(tool.getAreas()).toEqual([25]);
});

test('cancelling a path commits nothing', () => {
  const tool = startTool('polygon');
  tool.click('0 0, 5 0, 5 5');
  expect([tool.session.cancel(), tool.session.cancel(), tool.getAreas()]).toEqual([true, false, []]);
});

test('the brush paints with the diameter of its size option', () => {
  const tool = startTool('brush', { optionValues: { brushDiameter: 4 } });
  tool.drag('0 0, 10 0');
  expect(tool.getAreas()).toEqual([expect.closeTo(10 * 4 + Math.PI * 2 ** 2, -0.3)]);
});

test('the split tool reports a line that crosses nothing', () => {
  const tool = startTool('split', { boxes: [[0, 0, 10, 8]] });
  tool.click('20 0, 20 9, 20 9');
  expect(tool.context.showInfo).toHaveBeenCalledOnce();
  tool.click('4 -2, 4 10, 4 10');
  expect(tool.getAreas()).toEqual([48, 32]);
});

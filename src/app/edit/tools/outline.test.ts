import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { union } from '../../../geometry/overlay.ts';
import { containsPoint, createRectangle } from '../../../geometry/polygon.ts';
import { BUILDING_TARGET, createTestSurvey, parsePath } from '../../../survey/survey.fixture.ts';
import { outlineTool } from './outline.ts';

/** The tool on a survey of `suggestions`, with an outliner that returns the union of the clicked `roofs`. */
function startTool({ roofs, suggestions = [] }) {
  const fixture = createTestSurvey(...suggestions);
  const polygons = roofs.map((box) => [createRectangle(...box)]);
  const outlineRoof = async ({ box, clicks }) => {
    const isSelected = (roof) =>
      clicks.findLast(({ position }) => containsPoint(roof, position))?.isPositive ??
      (box && containsPoint([box], roof[0][0]));
    const [polygon] = union(polygons.filter(isSelected));
    return polygon && { polygon, confidence: 0.9 };
  };
  let selection = [];
  const context = {
    survey: fixture.survey,
    getDrawTarget: () => BUILDING_TARGET,
    commit: (edit) => fixture.history.commit(edit),
    outlineRoof,
    getSelection: () => selection,
    setSelection(shapes) {
      selection = shapes;
    },
    advanceQueue: vi.fn(),
    showInfo: vi.fn(),
    showError: vi.fn(),
    redraw() {},
  };
  const session = outlineTool.start(context);
  const createEvents = (text, modifiers) =>
    parsePath(text).map((position) => ({ position, hitToleranceMetres: 0.3, ...modifiers }));
  const drag = ([start, ...moves]) => {
    session.press(start);
    for (const event of moves) session.drag(event);
    session.release();
  };
  return {
    ...fixture,
    context,
    session,
    click: (text, modifiers) => setImmediate(createEvents(text, modifiers).map((event) => drag([event]))),
    drag: (text) => setImmediate(drag(createEvents(text))),
    async hover(text) {
      await setImmediate(session.hover(createEvents(text)[0]));
      return session.getPreview().polygons;
    },
  };
}

const TERRACE = [
  [0, 0, 10, 8],
  [10, 0, 6, 8],
];

test('hovering previews the roof without an edit, and each click takes one roof', async () => {
  const tool = startTool({ roofs: TERRACE });
  expect(await tool.hover('5 4')).toHaveLength(1);
  expect(await tool.hover('30 4')).toEqual([]);
  expect(tool.summarize()).toEqual([]);
  await tool.click('5 4, 13 4');
  expect(tool.summarize()).toEqual(['1 accepted 80', '2 accepted 48']);
});

test('a click keeps the number and values of the building that it replaces', async () => {
  const tool = startTool({ roofs: [[0, 0, 10, 8]], suggestions: [[1, 1, 10, 6]] });
  tool.typeValue(1, 'owner', '王');
  const { id } = tool.getShape(1);
  await tool.click('5 4');
  expect(tool.summarize()).toEqual(['1 accepted 80']);
  expect(tool.getShape(1)).toMatchObject({ id, attributes: { owner: '王' } });
});

test('clicking each half of a joined outline splits it, and the second half is never lost', async () => {
  const tool = startTool({ roofs: TERRACE, suggestions: [[0, 0, 16, 8.5]] });
  await tool.click('5 4');
  expect(tool.summarize()).toEqual(['1 accepted 80', '2 suggested 51']);
  await tool.click('13 4');
  expect(tool.summarize()).toEqual(['1 accepted 80', '2 accepted 48']);
});

test('further clicks add and remove parts, and continue from the undone step', async () => {
  const tool = startTool({ roofs: [...TERRACE, [0, 8, 4, 4]] });
  await tool.click('5 4');
  await tool.click('13 4', { isShift: true });
  expect(tool.summarize()).toEqual(['1 accepted 128']);
  await tool.click('14 5');
  expect(tool.summarize()).toEqual(['1 accepted 80']);
  tool.history.undo();
  await tool.drag('5 6, 2 10');
  expect(tool.summarize()).toEqual(['1 accepted 144']);
});

test('a double click takes the roof once', async () => {
  const tool = startTool({ roofs: TERRACE });
  await tool.click('5 4, 5.1 4');
  expect(tool.summarize()).toEqual(['1 accepted 80']);
  expect(tool.context.showInfo).not.toHaveBeenCalled();
});

test('a box takes the roofs in it, and replaces the suggestion there', async () => {
  const tool = startTool({ roofs: TERRACE, suggestions: [[0, 0, 12, 8]] });
  await tool.drag('-1 -1, 17 9');
  expect(tool.summarize()).toEqual(['1 accepted 128']);
});

test.each([
  ['a gap', 10.3],
  ['an overlap', 9],
])('%s between a roof and an accepted neighbour becomes a shared wall', async (_, x) => {
  const tool = startTool({ roofs: [[x, 0, 16 - x, 8]], suggestions: [[0, 0, 10, 8]] });
  tool.history.commit({ put: [{ ...tool.getShape(1), status: 'accepted' }] });
  await tool.click('13 4');
  expect(tool.summarize()).toEqual(['1 accepted 80', '2 accepted 48']);
  expect(tool.getOutline(2)[0]).toHaveLength(4);
});

test('a click that finds no roof, or fails, says so and changes nothing', async () => {
  const tool = startTool({ roofs: TERRACE });
  await tool.click('30 4');
  tool.context.outlineRoof = () => Promise.reject(new Error('no memory'));
  await tool.click('5 4');
  expect([tool.context.showInfo, tool.context.showError].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
  expect(tool.summarize()).toEqual([]);
});

test('Alt+click takes no roof when there is no outline to remove a part from', async () => {
  const tool = startTool({ roofs: TERRACE });
  await tool.click('5 4', { isAlt: true });
  expect(tool.summarize()).toEqual([]);
});

test('only a plain click advances the queue, so that a box or a Shift+click can be corrected', async () => {
  const tool = startTool({ roofs: [...TERRACE, [30, 0, 8, 8], [50, 0, 8, 8]] });
  await tool.click('5 4', { isShift: true });
  await tool.click('13 4', { isShift: true });
  await tool.drag('29 -1, 39 9');
  expect(tool.context.advanceQueue).not.toHaveBeenCalled();
  await tool.click('54 4');
  expect(tool.context.advanceQueue).toHaveBeenCalledOnce();
  expect(tool.summarize()).toEqual(['1 accepted 128', '2 accepted 64', '3 accepted 64']);
});

test('a click does not correct a building that is no longer selected', async () => {
  const tool = startTool({ roofs: TERRACE });
  await tool.click('5 4');
  tool.context.setSelection([]);
  await tool.click('13 4', { isShift: true });
  expect(tool.summarize()).toEqual(['1 accepted 80', '2 accepted 48']);
});

test('the cursor shows progress only while an outline is late', async () => {
  const tool = startTool({ roofs: TERRACE });
  const { promise, resolve } = Promise.withResolvers();
  tool.context.outlineRoof = () => promise;
  await tool.hover('5 4');
  expect(tool.session.getPreview().cursor).toBeUndefined();
  await expect.poll(() => tool.session.getPreview().cursor, { timeout: 10_000 }).toBe('progress');
  await setImmediate(resolve());
  expect(tool.session.getPreview().cursor).toBeUndefined();
});

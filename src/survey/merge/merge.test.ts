import { describe, expect, test } from 'vitest';
import { getTrustedLabels } from '../../formats/dataset/trusted-labels.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { createHomestead } from '../edits/homestead.ts';
import { importLabels } from '../edits/importing.ts';
import { renumberShapes } from '../edits/numbering.ts';
import { joinShapes, setOutline } from '../edits/reshaping.ts';
import { acceptShapes, deleteShapes, markReviewed } from '../edits/reviewing.ts';
import { addField, removeField, renameClass, updateFields } from '../edits/schema.ts';
import { moveShapes, pasteShapes } from '../edits/transforms.ts';
import { getFeatures } from '../features.ts';
import { migrateContent } from '../migrate.ts';
import { DEFAULT_SETTINGS } from '../settings.ts';
import { BUILDING_TARGET, createTestSurvey, wrapSurvey } from '../survey.fixture.ts';
import { Survey } from '../survey.ts';
import { listConflictingShapes, listConflicts } from './conflicts.ts';
import { createMergeEdit, createReplaceEdit } from './edits.ts';
import { mergeSurveys } from './merge.ts';
import { resolveConflict } from './resolve.ts';

const BOXES = [0, 10, 30, 50].map((x) => [x, 0, 10, 8]);

const copySurvey = ({ survey }, content = survey.getContent()) => wrapSurvey(new Survey(survey.crsToGround, content));

/** Two copies of one survey, made after `prepare` has edited it. */
function createCopies(prepare = () => {}) {
  const origin = createTestSurvey(...BOXES);
  prepare(origin);
  return [copySurvey(origin), copySurvey(origin)];
}

/** Also asserts that the order of the inputs does not matter, and that merging any of them again changes nothing. */
function mergeAll(...users) {
  const contents = users.map(({ survey }) => survey.getContent());
  const mergeContents = (inputs) => mergeSurveys(users[0].survey.crsToGround, inputs).content;
  const merged = mergeContents(contents);
  expect(mergeContents(contents.toReversed())).toEqual(merged);
  for (const content of [...contents, merged]) expect(mergeContents([merged, content])).toEqual(merged);
  return copySurvey(users[0], merged);
}

const draw = (user, ...box) => user.commitEdit(setOutline, BUILDING_TARGET, [createRectangle(...box)]);
const redraw = (user, number, ...box) => user.commitEdit(setOutline, user.getShape(number), [createRectangle(...box)]);
const remove = (user, number) => user.history.commit(deleteShapes(user.getBuildings(number)));

const summarizeConflicts = ({ survey }) =>
  listConflictingShapes(survey.getContent()).map(
    (shape) => `${shape.number} ${listConflicts(shape, survey.settings).map(({ key }) => key)}`,
  );

function chooseSide(user, number, key, isChosen) {
  const shape = user.getShape(number);
  const { candidates } = listConflicts(shape, user.survey.settings).find((conflict) => conflict.key === key);
  user.commitEdit(resolveConflict, shape, key, candidates.map(({ value }) => value).find(isChosen));
}

describe('copies of one survey', () => {
  test('a corrected building trims its suggested neighbour and does not remove it', () => {
    const [a, b] = createCopies();
    redraw(b, 1, 0, 0, 11, 8);
    expect(mergeAll(a, b).summarize()).toEqual(['1 accepted 88', '2 suggested 72', '3 suggested 80', '4 suggested 80']);
  });

  test('a moved building takes the other copy’s trimmed suggestion with it, also after an import matched it', () => {
    const [a, b] = createCopies();
    a.commitEdit(moveShapes, a.getBuildings(1), ([x, y]) => [x, y + 30]);
    a.commitEdit(importLabels, [{ polygon: a.getShape(1).polygon, attributes: { note: 'surveyed' } }]);
    redraw(b, 2, 9, 0, 11, 8);
    const merged = mergeAll(a, b);
    expect(merged.summarize()).toEqual(['1 accepted 80', '2 accepted 88', '3 suggested 80', '4 suggested 80']);
    expect(merged.getShape(1)).toMatchObject({ polygon: a.getShape(1).polygon, attributes: { note: 'surveyed' } });
  });

  test('a suggestion that a narrow building cuts in half keeps an outline', () => {
    const [a, b] = [createTestSurvey(BOXES[0]), createTestSurvey()];
    draw(b, 4.5, -5, 1.5, 20);
    expect(mergeAll(a, b).summarize()).toEqual(['1 accepted 30', '2 suggested 36']);
  });

  test('a suggestion that is dropped with one copy’s outline does not return with the other’s', () => {
    const [a, b, c] = [...createCopies(), createTestSurvey()];
    draw(b, 36, 0, 14, 8);
    draw(c, 20, 0, 14, 8);
    const merged = mergeAll(a, b, c);
    expect([merged.survey.buildingCount, summarizeConflicts(merged)]).toEqual([5, []]);
  });

  test('reviewed ground removes no suggestion', () => {
    const [a, b] = [createTestSurvey(...BOXES), createTestSurvey()];
    b.commitEdit(markReviewed, [[createRectangle(-5, -5, 100, 50)]]);
    const { survey } = mergeAll(a, b);
    expect([survey.buildingCount, survey.settings.reviewed.length]).toEqual([4, 1]);
  });

  test('a corner moved by 0.24 m merges with the other copy’s owner', () => {
    const [a, b] = createCopies((origin) => origin.commitEdit(acceptShapes, origin.getBuildings(3)));
    a.typeValue(3, 'owner', '张三');
    b.commitEdit(setOutline, b.getShape(3), [createRectangle(30, 0, 10, 8).with(0, [29.76, 0])]);
    const merged = mergeAll(a, b);
    expect(merged.getShape(3)).toMatchObject({ polygon: b.getShape(3).polygon, attributes: { owner: '张三' } });
    expect(summarizeConflicts(merged)).toEqual([]);
  });

  test('deletions, cleared values and corrected values are merged', () => {
    const [a, b] = createCopies((origin) => {
      draw(origin, 0, 30, 5, 5);
      origin.typeValue(1, 'owner', 'Maira');
      origin.typeValue(1, 'note', 'to check');
    });
    remove(b, 5);
    remove(b, 4);
    b.typeValue(1, 'owner', 'Maria');
    b.typeValue(1, 'note', '');
    const merged = mergeAll(a, b);
    expect(merged.summarize()).toEqual(['1 accepted 80', '2 suggested 80', '3 suggested 80']);
    expect(merged.getShape(1).attributes).toEqual({ owner: 'Maria' });
    expect(summarizeConflicts(merged)).toEqual([]);
  });

  test('a renamed class or field is renamed in the other copy’s shapes, without a conflict', () => {
    const [a, b] = createCopies();
    a.commitEdit(renameClass, 'building', 'house');
    a.commitEdit(updateFields, [{ ...a.getField('owner'), name: 'holder' }]);
    draw(b, 0, 30, 5, 5);
    b.typeValue(5, 'owner', '李四');
    const merged = mergeAll(a, b);
    expect(merged.survey.listShown('buildings').map(({ className }) => className)).toEqual(Array(5).fill('house'));
    expect(merged.survey.settings.classes.map(({ name }) => name)).toEqual(['house', 'under construction']);
    expect([merged.getShape(5).attributes, summarizeConflicts(merged)]).toEqual([{ holder: '李四' }, []]);
  });

  test('a removed field returns only if the other copy typed a value in it', () => {
    const [a, b] = createCopies();
    for (const name of ['use', 'note']) a.commitEdit(removeField, name);
    b.typeValue(1, 'note', 'leaks');
    const merged = mergeAll(a, b);
    expect(merged.survey.settings.fields.map(({ name }) => name)).toEqual(['owner', 'storeys', 'note']);
    expect(merged.getShape(1).attributes).toEqual({ note: 'leaks' });
  });

  test('two fields that were given one name both keep their values', () => {
    const [a, b] = createCopies();
    a.commitEdit(updateFields, [{ ...a.getField('note'), name: 'phone' }]);
    a.typeValue(1, 'phone', 'first');
    b.commitEdit(addField, 'phone');
    b.typeValue(1, 'phone', 'second');
    expect(mergeAll(a, b).getShape(1).attributes).toEqual({ phone: 'first', 'phone 2': 'second' });
  });

  test('three copies that each drew building 5 get distinct numbers', () => {
    const users = [...createCopies()];
    users.push(copySurvey(users[0]));
    for (const [i, user] of users.entries()) draw(user, 20 * i, 30, 5, 5);
    expect(
      mergeAll(...users)
        .summarize()
        .slice(4),
    ).toEqual(['5 accepted 25', '6 accepted 25', '7 accepted 25']);
  });

  test('a deleted and redrawn suggestion is the same building as the other copy’s accepted one', () => {
    const [a, b] = createCopies();
    a.typeValue(3, 'owner', '张三');
    remove(b, 3);
    draw(b, 30, 0, 10, 9);
    const merged = mergeAll(a, b);
    expect([merged.survey.buildingCount, summarizeConflicts(merged)]).toEqual([4, ['3 polygon']]);
    expect(merged.getShape(3).attributes).toEqual({ owner: '张三' });
  });
});

describe('class and field names', () => {
  test('a shape that is drawn or pasted under an earlier name follows the rename', () => {
    const [a, b] = createCopies((origin) => origin.typeValue(1, 'owner', '张三'));
    const copied = a.getBuildings(1);
    a.commitEdit(renameClass, 'building', 'house');
    a.commitEdit(updateFields, [{ ...a.getField('owner'), name: 'holder' }]);
    draw(a, 0, 30, 5, 5);
    a.commitEdit(pasteShapes, copied, [40, 40]);
    expect(a.survey.settings.classes.map(({ name }) => name)).toEqual(['house', 'under construction']);
    expect(mergeAll(a, b).getBuildings(5, 6)).toMatchObject([
      { className: 'house' },
      { className: 'house', attributes: { holder: '张三' } },
    ]);
  });

  test('a file whose shape has an earlier class name merges idempotently', () => {
    const [a, b] = createCopies();
    a.commitEdit(renameClass, 'building', 'house');
    a.survey.apply({ put: [{ ...a.getShape(1), className: 'building' }] });
    expect([mergeAll(a, a), mergeAll(a, b)].map((user) => user.getShape(1).className)).toEqual(['house', 'house']);
  });

  test('choosing a value restores the field that was removed after the merge', () => {
    const [a, b] = createCopies();
    a.typeValue(1, 'note', 'leaks');
    b.typeValue(1, 'note', 'repaired');
    const merged = mergeAll(a, b);
    merged.commitEdit(removeField, 'note');
    chooseSide(merged, 1, 'attribute:note', (note) => note === 'repaired');
    expect([merged.getField('note')?.name, merged.getShape(1).attributes]).toEqual(['note', { note: 'repaired' }]);
  });
});

describe('a suggestion with typed values', () => {
  function importSuggestion(...box) {
    const user = createTestSurvey();
    const attributes = { status: 'suggested', confidence: 0.7, owner: '李四' };
    user.commitEdit(importLabels, [{ polygon: user.survey.toCrs([createRectangle(...box)]), attributes }]);
    return user;
  }

  test('gives them to the accepted outline of the same roof', () => {
    const user = createTestSurvey(BOXES[0]);
    user.typeValue(1, 'use', 'home');
    const merged = mergeAll(user, importSuggestion(0, 0, 11, 8));
    expect([merged.summarize(), summarizeConflicts(merged)]).toEqual([['1 accepted 80'], []]);
    expect(merged.getShape(1).attributes).toEqual({ owner: '李四', use: 'home' });
  });

  test('replaces a more confident detection', () => {
    const merged = mergeAll(createTestSurvey(BOXES[0]), importSuggestion(0, 0, 11, 8));
    expect([merged.summarize(), merged.getShape(1).attributes]).toEqual([['1 suggested 88'], { owner: '李四' }]);
  });

  test('conflicts with a rejection of its roof', () => {
    const user = createTestSurvey(BOXES[0]);
    remove(user, 1);
    const merged = mergeAll(user, importSuggestion(0, 0, 11, 8));
    expect([merged.summarize(), summarizeConflicts(merged)]).toEqual([['1 suggested 80'], ['1 status']]);
    expect(merged.getShape(1).attributes).toEqual({ owner: '李四' });
  });

  test('stays in a conflict under a larger building, also when its field changes type', () => {
    const user = createTestSurvey();
    draw(user, 0, 0, 30, 30);
    const merged = mergeAll(user, importSuggestion(5, 5, 5, 5));
    merged.commitEdit(updateFields, [{ ...merged.getField('owner'), type: 'choice' }]);
    expect([merged.summarize(), summarizeConflicts(merged)]).toEqual([['1 accepted 900'], ['2 status']]);
    chooseSide(merged, 2, 'status', () => true);
    expect(merged.getShape(2)).toMatchObject({ status: 'accepted', attributes: { owner: '李四' } });
  });
});

describe('conflicts', () => {
  test('outline and field are settled apart, and stay settled when the file is merged again', () => {
    const [a, b] = createCopies();
    redraw(a, 3, 30, 0, 12, 8);
    a.typeValue(3, 'owner', 'Maira');
    a.typeValue(3, 'use', 'home');
    redraw(b, 3, 30, 0, 10, 7);
    b.typeValue(3, 'owner', 'Maria');
    const merged = mergeAll(a, b);
    expect([merged.survey.buildingCount, summarizeConflicts(merged)]).toEqual([4, ['3 attribute:owner,polygon']]);
    expect(getFeatures(merged.survey).buildings[2].attributes.conflict).toMatch(/owner/);
    expect(getTrustedLabels(merged.survey, true).unknown).toHaveLength(2);

    chooseSide(merged, 3, 'polygon', (polygon) => polygon === b.getShape(3).polygon);
    expect(summarizeConflicts(merged)).toEqual(['3 attribute:owner']);
    chooseSide(merged, 3, 'attribute:owner', (owner) => owner === 'Maira');
    const again = mergeAll(merged, a, b);
    expect(again.summarize()).toEqual(['1 suggested 80', '2 suggested 80', '3 accepted 70', '4 suggested 80']);
    expect([again.getShape(3).attributes, summarizeConflicts(again)]).toEqual([{ owner: 'Maira', use: 'home' }, []]);
  });

  test('a building that a conflict hides keeps a number of its own', () => {
    const [a, b] = [createTestSurvey(), createTestSurvey()];
    draw(a, 0, 0, 30, 30);
    const polygon = a.survey.toCrs([createRectangle(5, 5, 5, 5)]);
    a.commitEdit(importLabels, [{ polygon, attributes: {} }]);
    a.commitEdit(renumberShapes, a.getBuildings(1), 2);
    expect(summarizeConflicts(mergeAll(a, b))).toEqual(['1 status']);
  });

  test('joining a building that has an open conflict asks first', () => {
    const [a, b] = createCopies();
    a.typeValue(2, 'owner', 'Maira');
    b.typeValue(2, 'owner', 'Maria');
    const merged = mergeAll(a, b);
    expect(joinShapes(merged.survey, merged.getBuildings(1, 2)).swallowed).toEqual(merged.getBuildings(2));
  });

  test('typing the other side’s value closes a conflict', () => {
    const [a, b] = createCopies();
    a.typeValue(1, 'owner', 'Maira');
    b.typeValue(1, 'owner', 'Maria');
    const merged = mergeAll(a, b);
    merged.typeValue(1, 'owner', 'Maria');
    expect(merged.getShape(1).conflicts).toBeUndefined();
  });

  test.each(['accepted', 'rejected'])(
    'an edit against a deletion keeps the building until it is settled as %s',
    (side) => {
      const [a, b] = createCopies();
      a.typeValue(1, 'owner', '张三');
      remove(b, 1);
      const merged = mergeAll(a, b);
      expect([merged.survey.buildingCount, summarizeConflicts(merged)]).toEqual([4, ['1 status']]);
      chooseSide(merged, 1, 'status', (status) => status === side);
      const again = mergeAll(merged, a, b);
      expect([again.getShape(1).status, summarizeConflicts(again)]).toEqual([side, []]);
    },
  );

  test('ground that two different buildings took counts once, and can be given to either', () => {
    const [a, b] = createCopies();
    redraw(a, 3, 30, 0, 16, 8);
    redraw(b, 4, 44, 0, 16, 8);
    const merged = mergeAll(a, b);
    expect([merged.summarize().slice(2), summarizeConflicts(merged)]).toEqual([
      ['3 accepted 128', '4 accepted 112'],
      ['4 polygon'],
    ]);
    chooseSide(merged, 4, 'polygon', () => true);
    expect(mergeAll(merged, a, b).summarize().slice(2)).toEqual(['3 accepted 112', '4 accepted 128']);
  });
});

describe('surveys without shared ids', () => {
  test('are matched one to one by overlap', () => {
    const [a, b] = [createTestSurvey(...BOXES), createTestSurvey(...BOXES)];
    a.typeValue(1, 'owner', '张三');
    b.typeValue(1, 'use', 'home');
    b.typeValue(2, 'use', 'shed');
    remove(b, 4);
    const merged = mergeAll(a, b);
    expect(merged.summarize()).toEqual(['1 accepted 80', '2 accepted 80', '3 suggested 80']);
    expect([merged.getShape(1).attributes, summarizeConflicts(merged)]).toEqual([{ owner: '张三', use: 'home' }, []]);
  });

  test('a class that was renamed in a version 1 file causes no conflict', () => {
    const origin = createTestSurvey(...BOXES);
    const [a, b] = ['building', 'house'].map((className) => {
      const shapes = origin.survey.listAll('buildings').map(({ polygon, number }) => {
        return {
          layer: 'buildings',
          id: number,
          polygon,
          status: 'accepted',
          confidence: null,
          className,
          attributes: {},
        };
      });
      const settings = { classes: [{ name: className, colour: DEFAULT_SETTINGS.classes[0].colour }] };
      return copySurvey(origin, migrateContent({ shapes, lastIds: origin.survey.lastNumbers, settings }));
    });
    const merged = mergeAll(a, b);
    expect([merged.getShape(1).className, summarizeConflicts(merged)]).toEqual(['house', []]);
  });
});

test.each([createMergeEdit, createReplaceEdit])('$name is one edit that undo reverts exactly', (createEdit) => {
  const [a, b] = [createTestSurvey([0, 0, 5, 5], [9, 0, 5, 5]), createTestSurvey([50, 0, 10, 8])];
  const before = a.survey.getContent();
  a.commitEdit(createEdit, b.survey.getContent());
  expect(a.survey.buildingCount).toBe(createEdit === createMergeEdit ? 3 : 1);
  a.history.undo();
  expect(a.survey.getContent()).toEqual({ ...before, lastNumbers: expect.anything() });
});

describe('importLabels', () => {
  test('restores the survey that was exported, and keeps another program’s reserved columns', () => {
    const [source, target] = [createTestSurvey(...BOXES), createTestSurvey()];
    remove(source, 1);
    source.commitEdit(addField, '宅基地面积');
    source.typeValue(3, '宅基地面积', '120');
    source.commitEdit(createHomestead, source.getBuildings(3));
    target.commitEdit(importLabels, Object.values(getFeatures(source.survey)).flat());
    expect(getFeatures(target.survey)).toEqual(getFeatures(source.survey));

    const polygon = target.survey.toCrs([createRectangle(0, 50, 5, 5)]);
    target.commitEdit(importLabels, [{ polygon, attributes: { id: 'way/7', status: 'ruin' } }]);
    expect(target.getShape(5)).toMatchObject({
      status: 'accepted',
      attributes: { source_id: 'way/7', source_status: 'ruin' },
    });
  });

  test('never takes the number of a building that it only touches', () => {
    const user = createTestSurvey(...BOXES);
    const { id } = user.getShape(3);
    const polygon = user.survey.toCrs([createRectangle(31, 6, 8, 8)]);
    user.commitEdit(importLabels, [{ polygon, attributes: { id: 3 } }]);
    expect([user.getShape(3).id, user.getShape(5).status]).toEqual([id, 'accepted']);
  });

  test('merges a feature into the building under it, which keeps its number', () => {
    const user = createTestSurvey(...BOXES);
    remove(user, 1);
    user.typeValue(3, 'owner', '张三');
    const polygon = [user.getShape(3).polygon[0].toReversed()];
    user.commitEdit(importLabels, [{ polygon, attributes: { id: 1, phone: '0123' } }]);
    expect([user.getShape(3).attributes, summarizeConflicts(user)]).toEqual([{ owner: '张三', phone: '0123' }, []]);
    expect(user.getField('phone')).toBeDefined();
  });
});

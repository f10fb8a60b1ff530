import { describe, expect, test } from 'vitest';
import { parseFieldValue } from '../fields.ts';
import { createTestSurvey, parsePath } from '../survey.fixture.ts';
import { setClass } from './attributes.ts';
import { setCells } from './cells.ts';
import { createHomestead } from './homestead.ts';
import { assignCodes, renumberShapes, sortAlongRoute, sortFromNorthWest } from './numbering.ts';
import { addField, removeClass, updateFields } from './schema.ts';
import { applyChineseTemplate } from './template.ts';

const expectErrorCode = (run, code) => expect(run).toThrow(expect.objectContaining({ code }));

test.each([
  ['text', '007', '007'],
  ['integer', ' ２ ', 2],
  ['integer', '1,200', 1200],
  ['integer', '530102199001011234', '530102199001011234'],
  ['integer', 'two', undefined],
  ['integer', '2.5', undefined],
  ['decimal', '120.50', 120.5],
  ['decimal', '1,5', undefined],
  ['date', '2024/3/7', '2024-03-07'],
  ['date', '2024年3月7日', '2024-03-07'],
  ['date', '2023-02-29', undefined],
  ['date', '3/7/2024', undefined],
  ['choice', 'Brick', 'brick'],
  ['choice', 'straw', undefined],
])('parseFieldValue reads %s %j as %j', (type, text, expected) => {
  expect(parseFieldValue({ type, choices: ['brick'] }, text)).toBe(expected);
});

describe('fields and classes', () => {
  const createPair = () => createTestSurvey([0, 0, 10, 8], [20, 0, 10, 8]);

  test('an invalid value or a reserved name is refused', () => {
    const { survey, typeValue } = createPair();
    expectErrorCode(() => typeValue(1, 'storeys', 'two'), 'field.invalid.integer');
    expectErrorCode(() => addField(survey, 'Area_m2'), 'survey.duplicateName');
  });

  test('changing a type converts the values that fit and keeps the others', () => {
    const { survey, commitEdit, typeValue, getField, getBuildings } = createPair();
    typeValue(1, 'note', '12');
    typeValue(2, 'note', 'twelve');
    commitEdit(updateFields, [{ ...getField('note'), name: 'age', type: 'integer' }]);
    expect(getBuildings(1, 2).map(({ attributes }) => attributes)).toEqual([{ age: 12 }, { age: 'twelve' }]);
    expectErrorCode(
      () => updateFields(survey, [{ ...getField('age'), layers: ['homesteads'] }]),
      'field.layerHasValues',
    );
  });

  test('the Chinese template renames owner and storeys with their values, and is idempotent', () => {
    const { survey, commitEdit, typeValue, getShape } = createPair();
    typeValue(1, 'owner', '张三');
    commitEdit(applyChineseTemplate);
    const { fields } = survey.settings;
    commitEdit(applyChineseTemplate);
    expect([getShape(1).attributes, survey.settings.fields, fields.length]).toEqual([{ QLRMC: '张三' }, fields, 11]);
  });

  test('removing a class moves its buildings to the first class', () => {
    const { history, commitEdit, getShape } = createPair();
    history.commit(setClass([getShape(1)], 'under construction'));
    commitEdit(removeClass, 'under construction');
    expect(getShape(1).className).toBe('building');
  });

  test('setCells applies several columns at once, or nothing', () => {
    const { survey, commitEdit, getField, getShape, summarize } = createPair();
    const createRow = (...texts) =>
      ['number', getField('storeys')].map((property, i) => ({ shape: getShape(1), property, text: texts[i] }));
    expectErrorCode(() => setCells(survey, createRow('x', '3')), 'survey.invalidNumber');
    commitEdit(setCells, createRow('2', '3'));
    expect([summarize(), getShape(2).attributes]).toEqual([['1 suggested 80', '2 accepted 80'], { storeys: 3 }]);
  });
});

describe('numbering', () => {
  // South-east, north-east, south-west, north-west.
  const createBlock = () => createTestSurvey([30, 0, 10, 8], [30, 21, 10, 8], [0, 1, 10, 8], [0, 20, 10, 8]);
  const getNumbers = (shapes) => shapes.map(({ number }) => number);

  test('sorts from the north-west or along a route', () => {
    const { survey } = createBlock();
    const shapes = survey.listShown('buildings');
    expect(getNumbers(sortFromNorthWest(survey, shapes))).toEqual([4, 2, 3, 1]);
    expect(getNumbers(sortAlongRoute(survey, shapes, parsePath('-5 -5, -5 35, 45 35, 45 -5')))).toEqual([3, 4, 2, 1]);
  });

  test('renumbering part of a layer leaves no duplicate number', () => {
    const { survey, commitEdit, getBuildings } = createBlock();
    const shapes = getBuildings(1, 2, 3, 4);
    commitEdit(renumberShapes, getBuildings(4, 3), 2);
    expect(getNumbers(shapes.map(({ id }) => survey.get('buildings', id)))).toEqual([1, 4, 3, 2]);
  });

  test('a pattern gives parcel codes, and building numbers within each parcel', () => {
    const { survey, commitEdit, getField, getBuildings } = createBlock();
    commitEdit(applyChineseTemplate);
    commitEdit(createHomestead, getBuildings(3, 4));
    commitEdit(createHomestead, getBuildings(1));
    const options = { field: getField('ZRZH'), pattern: '{ZDDM}F####', start: 1, isPerHomestead: true };
    expectErrorCode(() => assignCodes(survey, getBuildings(1), options), 'survey.patternValueMissing');
    commitEdit(assignCodes, survey.listShown('homesteads'), {
      field: getField('ZDDM'),
      pattern: '530102JC#####',
      start: 7,
    });
    commitEdit(assignCodes, getBuildings(4, 2, 3, 1), options);
    expect(getBuildings(1, 2, 3, 4).map(({ attributes }) => attributes.ZRZH)).toEqual([
      '530102JC00008F0001',
      undefined,
      '530102JC00007F0002',
      '530102JC00007F0001',
    ]);
  });
});

import { expect, test } from 'vitest';
import { createRectangle } from '../../geometry/polygon.ts';
import { getFeatures } from '../features.ts';
import { createTestSurvey } from '../survey.fixture.ts';
import { setCells } from './cells.ts';
import { importLabels } from './importing.ts';

const createFeature = (survey, x, attributes, group) => ({
  polygon: survey.toCrs([createRectangle(x, 50, 5, 5)]),
  attributes,
  group,
});

test('import, undo and import again gives the numbers of the file, unless another shape holds them', () => {
  const { survey, history, commitEdit, summarize } = createTestSurvey([0, 0, 10, 8]);
  const features = [createFeature(survey, 0, { id: 9 }), createFeature(survey, 10, { id: 74 })];
  commitEdit(importLabels, features);
  history.undo();
  commitEdit(importLabels, [...features, createFeature(survey, 20, { id: 1 })]);
  expect(summarize()).toEqual(['1 suggested 80', '9 accepted 25', '74 accepted 25', '75 accepted 25']);
});

test('a multipart feature keeps one number and one set of values', () => {
  const { survey, commitEdit, getField, getShape } = createTestSurvey();
  const parts = [0, 10].map((x) => createFeature(survey, x, { class: 'homestead', permit: 120 }, 0));
  commitEdit(
    importLabels,
    [...parts, createFeature(survey, 20, { class: 'homestead' }, 1)],
    [{ name: 'permit', type: 'real' }],
  );
  commitEdit(setCells, [{ shape: getShape(1, 'homesteads'), property: getField('permit'), text: '130.5' }]);
  const [first, second, other] = getFeatures(survey).homesteads;
  expect(first).toMatchObject({ group: expect.any(Number), attributes: { id: 1, permit: 130.5 } });
  expect([second.group, second.attributes, other.group, other.attributes.id]).toEqual([
    first.group,
    first.attributes,
    undefined,
    2,
  ]);
});

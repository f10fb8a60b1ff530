import { expect, test } from 'vitest';
import { createRectangle } from '../geometry/polygon.ts';
import { transformContent } from './content.ts';
import { setOutline } from './edits/reshaping.ts';
import { deleteShapes } from './edits/reviewing.ts';
import { renameClass, updateFields } from './edits/schema.ts';
import { hashValue } from './hash.ts';
import { getShapeRegisters, setShapeRegisters } from './registers.ts';
import { BUILDING_TARGET, createTestSurvey, wrapSurvey } from './survey.fixture.ts';
import { Survey } from './survey.ts';
import { compareVersions, getVersion } from './versions.ts';

function createReplicas() {
  const first = createTestSurvey([0, 0, 10, 8]);
  first.typeValue(1, 'owner', 'A');
  return [first, wrapSurvey(new Survey(first.survey.crsToGround, first.survey.getContent()))];
}

function compareRegister(replicas, key) {
  const versions = replicas.map(({ survey, getShape }) =>
    getVersion(getShape(1).versions, key, getShapeRegisters(getShape(1), survey.settings).get(key)),
  );
  return compareVersions(...versions);
}

test('hashValue is stable, because stored ids derive from it', () => {
  expect(hashValue(['buildings', 57, 0.912345])).toMatchInlineSnapshot(`2486833959613996`);
});

test('each register has its own version, and clearing a value is a write', () => {
  const replicas = createReplicas();
  const [first, second] = replicas;
  first.typeValue(1, 'owner', '');
  second.commitEdit(setOutline, second.getShape(1), [createRectangle(0, 0, 11, 8)]);
  const keys = ['attribute:owner', 'polygon', 'number', 'status'];
  expect(keys.map((key) => compareRegister(replicas, key))).toEqual(['newer', 'older', 'equal', 'concurrent']);
  second.typeValue(1, 'owner', 'B');
  expect([compareRegister(replicas, 'attribute:owner'), second.getShape(1).revision]).toEqual(['concurrent', 3]);
});

test('renaming a class or a field changes no shape register', () => {
  const [first, second] = createReplicas();
  first.commitEdit(renameClass, 'building', '房屋');
  first.commitEdit(updateFields, [{ ...first.getField('owner'), name: 'QLRMC' }]);
  expect(first.getShape(1)).toEqual({ ...second.getShape(1), className: '房屋', attributes: { QLRMC: 'A' } });
  const registers = getShapeRegisters(second.getShape(1), second.survey.settings);
  expect(setShapeRegisters(second.getShape(1), registers, first.survey.settings)).toEqual(first.getShape(1));
  expect(Object.keys(first.survey.settings.versions)).toEqual(['class:building', 'field:owner']);
});

test('deleting a drawn shape leaves a tombstone, and undoing its creation leaves nothing', () => {
  const { survey, history, commitEdit, getShape } = createTestSurvey();
  commitEdit(setOutline, BUILDING_TARGET, [createRectangle(0, 0, 10, 8)]);
  history.commit(deleteShapes([getShape(1)]));
  expect([getShape(1).status, survey.buildingCount]).toEqual(['deleted', 0]);
  history.undo();
  history.undo();
  expect(survey.getContent().shapes).toEqual([]);
});

test('transforming coordinates keeps the version of an outline', () => {
  const [first] = createReplicas();
  const moved = transformContent(first.survey.getContent(), ([x, y]) => [x + 1e-4, y]);
  expect(compareRegister([first, wrapSurvey(new Survey(first.survey.crsToGround, moved))], 'polygon')).toBe('equal');
});

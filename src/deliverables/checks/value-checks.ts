import { getArea } from '../../geometry/polygon.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { getFieldRole, getRoleValue } from '../../survey/field-roles.ts';
import { getAttribute } from '../../survey/shape.ts';
import { type CheckedShape, createIssue, type Issue } from './issue.ts';

/** Areas print with two decimals, so a smaller excess would not show. */
const AREA_TOLERANCE = 0.005;

const getText = ({ attributes }: CheckedShape, field: string) => String(getAttribute(attributes, field) ?? '').trim();

export function* findMissingValues(shapes: readonly CheckedShape[], fields: readonly string[]): Generator<Issue> {
  for (const shape of shapes) {
    for (const field of fields) {
      const role = getFieldRole(field);
      if (role ? getRoleValue(shape, role) : getText(shape, field)) continue;
      const message = createMessage('check.missingValue', { layer: shape.layer, number: shape.number, field });
      yield createIssue('missingValue', [shape], message, { field });
    }
  }
}

/** The parts of one multipart feature share their values. The message leaves the value out: it can be an ID number. */
export function* findDuplicateValues(shapes: readonly CheckedShape[], fields: readonly string[]): Generator<Issue> {
  const records = [...Map.groupBy(shapes, (shape) => shape.group ?? shape).values()].map(([firstPart]) => firstPart);
  for (const field of fields) {
    for (const [value, group] of Map.groupBy(records, (shape) => getText(shape, field).toUpperCase())) {
      if (value === '' || group.length === 1) continue;
      const parameters = { layer: group[0].layer, numbers: group.map(({ number }) => number), field };
      yield createIssue('duplicateValue', group, createMessage('check.duplicateValue', parameters), { field });
    }
  }
}

export function* findAreasOverPermit(shapes: readonly CheckedShape[]): Generator<Issue> {
  for (const parts of Map.groupBy(shapes, (shape) => shape.group ?? shape).values()) {
    const [{ layer, number }] = parts;
    const text = getRoleValue(parts[0], 'permittedArea');
    const area = parts.reduce((sum, { polygon }) => sum + getArea(polygon), 0);
    if (text === '' || area <= Number(text) + AREA_TOLERANCE) continue;
    const message = Number.isNaN(Number(text))
      ? createMessage('check.invalidPermit', { layer, number, text })
      : createMessage('check.overPermit', { layer, number, area, permittedArea: Number(text) });
    yield createIssue('overPermit', parts, message);
  }
}

/** Open merge conflicts and unchecked suggestions. */
export function* findUnreviewedShapes(shapes: readonly CheckedShape[]): Generator<Issue> {
  for (const shape of shapes) {
    const { layer, number, attributes } = shape;
    const kind = attributes.conflict ? 'conflict' : attributes.status === 'suggested' && 'unchecked';
    if (kind) yield createIssue(kind, [shape], createMessage(`check.${kind}`, { layer, number }));
  }
}

import { COMPUTED_COLUMNS } from '../../survey/edits/attributes.ts';
import { findRoleField, getFieldRole } from '../../survey/field-roles.ts';
import type { HouseholdRegister } from '../../survey/settings.ts';
import { type Attributes, type AttributeValue, getAttribute } from '../../survey/shape.ts';

/** A shape, with all its parts. */
interface Target {
  readonly attributes: Attributes;
}

export interface RegisterMatch<T> {
  /** The row index of each matched target. */
  readonly rowIndices: ReadonlyMap<T, number>;
  /** Values that several rows or homesteads share, and that were therefore not joined. */
  readonly ambiguousValues: readonly string[];
}

/** Ignores white space, case and full-width forms, which differ between typists. */
const normaliseKey = (value: AttributeValue | undefined) =>
  String(value ?? '')
    .normalize('NFKC')
    .replace(/\s/g, '')
    .toUpperCase();

/** Joins on equal values. `allowsSharedRow` lets several targets take one row, as the buildings of a parcel do. */
export function matchByKey<T extends Target>(
  targets: readonly T[],
  field: string,
  keys: readonly string[],
  allowsSharedRow: boolean,
): RegisterMatch<T> {
  // A numeric field cannot hold the leading zeros of "007".
  const isNumeric = targets.some(({ attributes }) => typeof getAttribute(attributes, field) === 'number');
  const getKey = (value?: AttributeValue) =>
    isNumeric ? normaliseKey(value).replace(/^0+(?=\d+$)/, '') : normaliseKey(value);
  const rowsByKey = Map.groupBy(keys.keys(), (index) => getKey(keys[index]));
  const rowIndices = new Map<T, number>();
  const ambiguousValues: string[] = [];
  for (const [key, group] of Map.groupBy(targets, ({ attributes }) => getKey(getAttribute(attributes, field)))) {
    const rows = rowsByKey.get(key);
    if (key === '' || !rows) continue;
    if (rows.length > 1 || (group.length > 1 && !allowsSharedRow)) ambiguousValues.push(keys[rows[0]]);
    else for (const target of group) rowIndices.set(target, rows[0]);
  }
  return { rowIndices, ambiguousValues };
}

/** The field that receives each column: one of that name, else one with the same role, else a new one. */
export function mapColumnsToFields(columns: readonly string[], fieldNames: readonly string[]): string[] {
  const usedNames = new Set(columns.map((column) => column.toLowerCase()));
  return columns.map((column) => {
    if ([...COMPUTED_COLUMNS, '__proto__'].includes(column.toLowerCase())) return `register_${column}`;
    const sameName = fieldNames.find((name) => name.toLowerCase() === column.toLowerCase());
    const role = getFieldRole(column);
    const sameRole =
      role &&
      findRoleField(
        fieldNames.filter((name) => !usedNames.has(name.toLowerCase())),
        role,
      );
    const fieldName = sameName ?? sameRole ?? column;
    usedNames.add(fieldName.toLowerCase());
    return fieldName;
  });
}

/** A column is numeric only if no value could be a code: none is long or has a leading zero. */
export function isNumericColumn({ columns, rows }: HouseholdRegister, index: number): boolean {
  if (['code', 'idNumber'].includes(getFieldRole(columns[index]) ?? '')) return false;
  return rows.some((row) => row[index]) && rows.every((row) => /^((0|[1-9]\d{0,5})(\.\d{1,9})?)?$/.test(row[index]));
}

/**
 * Finds the target that already holds each row: it agrees on the row's code, ID number and name. Rows that agree on
 * all of those are told apart by their other values.
 */
export function findLinkedTargets<T extends Target>(
  targets: readonly T[],
  { columns, rows }: HouseholdRegister,
  fieldNames: readonly string[],
): (T | undefined)[] {
  const fields = mapColumnsToFields(columns, fieldNames);
  const roleColumns = (['code', 'idNumber', 'owner'] as const).map((role) =>
    columns.indexOf(findRoleField(columns, role) ?? ''),
  );
  const getTargetKey = ({ attributes }: T, column: number) => normaliseKey(getAttribute(attributes, fields[column]));
  const indexes = columns.map((_, column) => Map.groupBy(targets, (target) => getTargetKey(target, column)));
  const pairs = rows.flatMap((row, rowIndex) => {
    const keys = row.map(normaliseKey);
    const identityColumns = roleColumns.filter((column) => keys[column]);
    const [lookupColumn = keys.findIndex(Boolean)] = identityColumns;
    return (indexes[lookupColumn]?.get(keys[lookupColumn]) ?? [])
      .filter((target) => identityColumns.every((column) => getTargetKey(target, column) === keys[column]))
      .map((target) => ({
        rowIndex,
        target,
        score: keys.filter((key, column) => key === getTargetKey(target, column)).length,
      }));
  });
  const linked: (T | undefined)[] = rows.map(() => undefined);
  const usedTargets = new Set<T>();
  for (const { rowIndex, target } of pairs.sort((a, b) => b.score - a.score)) {
    if (linked[rowIndex] || usedTargets.has(target)) continue;
    linked[rowIndex] = target;
    usedTargets.add(target);
  }
  return linked;
}

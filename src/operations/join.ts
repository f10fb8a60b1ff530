import { isNumericColumn, mapColumnsToFields, matchByKey } from '../deliverables/register/match.ts';
import { RooftraceError } from '../i18n/error.ts';
import { getFieldRole } from '../survey/field-roles.ts';
import type { HouseholdRegister } from '../survey/settings.ts';
import { type Attributes, type AttributeValue, getAttribute } from '../survey/shape.ts';

export interface JoinOptions<T> {
  /** Homesteads, or buildings, with one entry for all parts of a shape. */
  readonly targets: readonly T[];
  readonly areHomesteads: boolean;
  /** The targets' existing fields. */
  readonly fieldNames: readonly string[];
  readonly register: HouseholdRegister;
  readonly field: string;
  readonly column: string;
}

export interface JoinResult<T> {
  /** The values to set on each matched target. An empty cell sets nothing. */
  readonly values: ReadonlyMap<T, Attributes>;
  readonly unmatchedTargets: readonly T[];
  readonly unmatchedRowIndices: readonly number[];
  readonly ambiguousValues: readonly string[];
  /** Existing values that the register replaces. */
  readonly replacements: readonly { target: T; field: string; previous: AttributeValue; value: AttributeValue }[];
}

/** Returns a function that gives a row's non-empty cells as attributes. */
export function createRowReader(
  register: HouseholdRegister,
  fieldNames: readonly string[],
): (rowIndex: number) => Attributes {
  const fields = mapColumnsToFields(register.columns, fieldNames);
  const areNumeric = register.columns.map((_, index) => isNumericColumn(register, index));
  return (rowIndex) =>
    Object.fromEntries(
      register.rows[rowIndex].flatMap((text, index) =>
        text ? [[fields[index], areNumeric[index] ? Number(text) : text]] : [],
      ),
    );
}

/** Matches register rows to shapes by equal values of `column` and `field`. It never picks one of several equal names. */
export function joinRegister<T extends { readonly attributes: Attributes }>(options: JoinOptions<T>): JoinResult<T> {
  const { targets, register, field, column } = options;
  const columnIndex = register.columns.indexOf(column);
  if (columnIndex < 0) {
    throw new RooftraceError('source.unknownField', {
      fileName: register.name,
      field: column,
      fieldNames: register.columns,
    });
  }
  const allowsSharedRow = !options.areHomesteads && getFieldRole(field) !== 'owner';
  const keys = register.rows.map((row) => row[columnIndex]);
  const { rowIndices, ambiguousValues } = matchByKey(targets, field, keys, allowsSharedRow);
  const readRow = createRowReader(register, options.fieldNames);
  const keyField = mapColumnsToFields(register.columns, options.fieldNames)[columnIndex];
  const values = new Map(
    rowIndices.entries().map(([target, rowIndex]) => {
      const { [keyField]: _, ...others } = readRow(rowIndex);
      // The key keeps the shape's own spelling and type.
      return [target, column === field || keyField === field ? others : readRow(rowIndex)];
    }),
  );
  const replacements = [...values].flatMap(([target, attributes]) =>
    Object.entries(attributes).flatMap(([name, value]) => {
      const previous = getAttribute(target.attributes, name) ?? '';
      return previous === '' || String(previous) === String(value) ? [] : [{ target, field: name, previous, value }];
    }),
  );
  const matchedRows = new Set(rowIndices.values());
  return {
    values,
    replacements,
    ambiguousValues,
    unmatchedTargets: targets.filter((target) => !values.has(target)),
    unmatchedRowIndices: [...keys.keys().filter((index) => !matchedRows.has(index))],
  };
}

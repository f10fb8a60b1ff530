import { type Attributes, getAttribute } from '../../survey/shape.ts';
import type { Column, SourceRecord, SourceValue } from './data.ts';

export type Value = Attributes[string] | undefined;

/** A decimal number as a `number`, or as a `bigint` if it is an integer past 2^53. Other text is returned unchanged. */
export function parseNumber(text: string): number | bigint | string {
  const value = Number(text);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return /[xob]/i.test(text) ? text : value;
  const digits = /^([-+]?\d+)(\.0*)?$/.exec(text)?.[1];
  return digits ? BigInt(digits) : Number.isFinite(value) ? value : text;
}

/** A row of nulls to copy and fill. Its properties exist already, so assigning is fast, and safe for a name such as "__proto__". */
export const createEmptyRow = (columns: readonly Pick<Column, 'name'>[]): Record<string, SourceValue> =>
  Object.fromEntries(columns.map(({ name }) => [name, null]));

const isIsoDate = (text: string) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;

/** `int64` is an integer that a double cannot hold. */
type ValueType = Column['type'] | 'int64';

function getValueType(value: NonNullable<SourceValue>, declaredType?: Column['type']): ValueType {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'real';
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? 'int64' : 'text';
  if (typeof value === 'boolean') return 'boolean';
  if (declaredType === 'integer' && /^-?[1-9]\d{15,}$/.test(value)) return getValueType(BigInt(value));
  return declaredType === 'date' && isIsoDate(value) ? 'date' : 'text';
}

function widenType(a: ValueType | undefined, b: ValueType): ValueType {
  if (a === undefined || a === b) return b;
  const other = a === 'integer' ? b : b === 'integer' ? a : undefined;
  return other === 'real' || other === 'int64' ? other : 'text';
}

/** The declared columns, then the others in order of appearance. Each has its declared type, widened as far as is needed to hold every value exactly. */
export function inferColumns(
  features: readonly Pick<SourceRecord, 'attributes'>[],
  declaredColumns: readonly Column[] = [],
): Column[] {
  type ColumnState = { declaredType?: Column['type']; type?: ValueType };
  const states = new Map<string, ColumnState>(
    declaredColumns.map(({ name, type }) => [name, { declaredType: type, type }]),
  );
  const createState = (): ColumnState => ({ declaredType: undefined, type: undefined });
  for (const { attributes } of features) {
    for (const name in attributes) {
      const state = states.getOrInsertComputed(name, createState);
      const value = attributes[name];
      if (value !== null && value !== '') state.type = widenType(state.type, getValueType(value, state.declaredType));
    }
  }
  return [...states].map(([name, { type = 'text' }]) => {
    if (type === 'integer' && /_(m2|mu)$/.test(name)) return { name, type: 'real' };
    return { name, type: type === 'int64' ? 'integer' : type };
  });
}

/** A value as its column stores it: as text in a text column, and as null if it is blank in any other. */
export function getCellValue(attributes: Attributes, { name, type }: Column): Value {
  const value = getAttribute(attributes, name);
  if (value === undefined) return undefined;
  return type === 'text' ? String(value) : value === '' ? undefined : value;
}

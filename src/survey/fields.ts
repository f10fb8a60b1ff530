import { type Attributes, type AttributeValue, LAYER_NAMES, type LayerName } from './shape.ts';

export const FIELD_TYPES = ['text', 'integer', 'decimal', 'date', 'choice'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** The definition of an attribute. */
export interface Field {
  /** Immutable: the name at creation. */
  readonly id: string;
  /** The key in `Shape.attributes`, and the exported column name. */
  readonly name: string;
  readonly type: FieldType;
  readonly layers: readonly LayerName[];
  /** The pick-list of a `choice` field. */
  readonly choices?: readonly string[];
}

export const DEFAULT_FIELDS: readonly Field[] = [
  { id: 'owner', name: 'owner', type: 'text', layers: LAYER_NAMES },
  { id: 'use', name: 'use', type: 'text', layers: LAYER_NAMES },
  { id: 'storeys', name: 'storeys', type: 'integer', layers: ['buildings'] },
  { id: 'note', name: 'note', type: 'text', layers: LAYER_NAMES },
];

export const getLayerFields = (fields: readonly Field[], layer: LayerName) =>
  fields.filter(({ layers }) => layers.includes(layer));

/** The owner in exported attributes, under the default name or the Chinese template's. */
export const getOwner = (attributes: Attributes): AttributeValue | undefined => attributes.owner ?? attributes.QLRMC;

/** Converts typed text to a value of the field's type. Returns undefined if `text` is not valid for that type. */
export function parseFieldValue({ type, choices = [] }: Field, text: string): AttributeValue | undefined {
  if (type === 'text') return text;
  if (type === 'choice') return choices.find((choice) => choice.toLowerCase() === text.trim().toLowerCase());
  // NFKC maps the full-width digits of a Chinese input method to ASCII.
  const normalized = text.normalize('NFKC').trim();
  if (type === 'date') return parseDate(normalized);
  const digits = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(normalized) ? normalized.replaceAll(',', '') : normalized;
  if (type === 'decimal') return parseDecimal(digits);
  const integer = /^([+-]?\d+)(\.0*)?$/.exec(digits)?.[1];
  if (integer === undefined) return undefined;
  // An integer past 2^53 stays exact as a decimal string.
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(BigInt(integer));
}

export function parseDecimal(text: string): number | undefined {
  const normalized = text.normalize('NFKC').trim();
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(normalized) && Number.isFinite(Number(normalized))
    ? Number(normalized)
    : undefined;
}

/** Accepts year-first dates only, because day-first and month-first dates are ambiguous. Returns YYYY-MM-DD. */
function parseDate(text: string): string | undefined {
  const match = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (!match) return undefined;
  const iso = `${match[1]}-${match[2].padStart(2, '0')}-${match[3].padStart(2, '0')}`;
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

/** A stored value can be invalid after an import, a migration or a change of type. It is kept until the user corrects it. */
export const isValidValue = (field: Field, value: AttributeValue) =>
  parseFieldValue(field, String(value)) !== undefined;

/** An id for a new class or field: its name, unless a renamed definition already has that id. */
export function createDefinitionId(definitions: readonly { readonly id: string }[], name: string): string {
  return definitions.some(({ id }) => id === name) ? createDefinitionId(definitions, `${name}'`) : name;
}

interface AttributeHolder {
  readonly layer: LayerName;
  readonly attributes: Attributes;
}

/**
 * Extends `fields` so that every attribute of `shapes` has a field on its layer. A new field's type comes from
 * `declaredTypes`, or else from its values.
 */
export function addMissingFields(
  fields: readonly Field[],
  shapes: readonly AttributeHolder[],
  declaredTypes: ReadonlyMap<string, FieldType> = new Map(),
): readonly Field[] {
  const result = [...fields];
  const cells = shapes.flatMap(({ layer, attributes }) =>
    Object.entries(attributes).map(([name, value]) => ({ layer, name, value })),
  );
  for (const [name, column] of Map.groupBy(cells, (cell) => cell.name)) {
    const index = result.findIndex((field) => field.name === name);
    const layers = LAYER_NAMES.filter(
      (layer) => result[index]?.layers.includes(layer) || column.some((cell) => cell.layer === layer),
    );
    const type = declaredTypes.get(name) ?? inferFieldType(column.map(({ value }) => value));
    if (index >= 0) result[index] = { ...result[index], layers };
    else result.push({ id: createDefinitionId(result, name), name, type, layers });
  }
  return result;
}

export function inferFieldType(values: readonly AttributeValue[]): FieldType {
  if (values.length === 0 || values.some((value) => typeof value !== 'number')) return 'text';
  return values.every(Number.isInteger) ? 'integer' : 'decimal';
}

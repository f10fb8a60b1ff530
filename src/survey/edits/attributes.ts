import { RooftraceError } from '../../i18n/error.ts';
import type { Edit } from '../edit.ts';
import { type Field, parseFieldValue } from '../fields.ts';
import { type AttributeValue, getAttribute, type Shape } from '../shape.ts';

/** Names of the columns that exports compute. No field can have one. */
export const COMPUTED_COLUMNS = [
  'id',
  'class',
  'status',
  'confidence',
  'conflict',
  'area_m2',
  'area_mu',
  'grid_m2',
  'homestead',
  'buildings',
  'roof_m2',
  'footprint_m2',
  'floor_m2',
  'corners',
];

/** A copy of `shape` with one attribute set, or cleared by undefined. Describing a suggestion accepts it. */
export function withAttribute(shape: Shape, name: string, value: AttributeValue | undefined): Shape {
  const { [name]: _, ...others } = shape.attributes;
  return {
    ...shape,
    status: 'accepted',
    attributes: value === undefined ? others : { ...shape.attributes, [name]: value },
  };
}

/** Converts typed text to a value of `field`. Blank text is undefined, and invalid text is an error. */
export function convertText(field: Field, text: string): AttributeValue | undefined {
  if (text.trim() === '') return undefined;
  const value = parseFieldValue(field, text);
  if (value === undefined) throw new RooftraceError(`field.invalid.${field.type}`, { fieldName: field.name, text });
  return value;
}

export function setAttribute(shapes: readonly Shape[], field: Field, text: string): Edit {
  const value = convertText(field, text);
  return { put: shapes.map((shape) => withAttribute(shape, field.name, value)) };
}

export const setClass = (shapes: readonly Shape[], className: string): Edit => ({
  put: shapes.map((shape) => ({ ...shape, className, status: 'accepted' })),
});

/** The first shape with the typed values of all. Differing attribute values are joined by "; ", so none is lost. */
export function combineAttributes(shapes: readonly Shape[]): Shape {
  const names = new Set(shapes.flatMap(({ attributes }) => Object.keys(attributes)));
  const joinValues = (name: string) => {
    const values = [...new Set(shapes.flatMap(({ attributes }) => getAttribute(attributes, name) ?? []))];
    return values.length === 1
      ? values[0]
      : [...new Set(values.flatMap((value) => String(value).split('; ')))].join('; ');
  };
  const eaves = shapes.flatMap((shape) => shape.eaves ?? []);
  const floors = shapes.find((shape) => shape.floors)?.floors;
  return {
    ...shapes[0],
    attributes: Object.fromEntries([...names].map((name) => [name, joinValues(name)])),
    ...(eaves.length > 0 && { eaves }),
    ...(floors && { floors }),
  };
}

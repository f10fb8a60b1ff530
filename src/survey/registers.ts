import type { Settings } from './settings.ts';
import type { Shape } from './shape.ts';

/** The independently versioned values of a shape or of the settings, by key. A cleared value has no entry. */
export type Registers = ReadonlyMap<string, unknown>;

const SHAPE_KEYS = ['polygon', 'status', 'number', 'eaves', 'floors', 'homesteadId', 'group'] as const;
const SETTINGS_KEYS = [
  'workArea',
  'minConfidence',
  'minArea',
  'eaveWidth',
  'datumShift',
  'register',
  'reviewed',
  'ignored',
  'points',
  'references',
  'waivers',
] as const;
const ATTRIBUTE_PREFIX = 'attribute:';

interface Definition {
  readonly id: string;
  readonly name: string;
}

const getId = (definitions: readonly Definition[], name: string) =>
  definitions.find((definition) => definition.name === name)?.id ?? name;

const getName = (definitions: readonly Definition[], id: string) =>
  definitions.find((definition) => definition.id === id)?.name ?? id;

/** Classes and fields are referenced by id, so renaming one changes no shape's registers. */
export function getShapeRegisters(shape: Shape, { classes, fields }: Settings): Registers {
  const registers = new Map<string, unknown>([['class', getId(classes, shape.className)]]);
  for (const key of SHAPE_KEYS) if (shape[key] !== undefined) registers.set(key, shape[key]);
  for (const [name, value] of Object.entries(shape.attributes))
    registers.set(ATTRIBUTE_PREFIX + getId(fields, name), value);
  return registers;
}

/** The inverse of `getShapeRegisters`: replaces all of a shape's register values. */
export function setShapeRegisters(shape: Shape, registers: Registers, { classes, fields }: Settings): Shape {
  const properties = Object.entries({
    ...shape,
    ...Object.fromEntries(SHAPE_KEYS.map((key) => [key, registers.get(key)])),
  });
  const attributes = [...registers]
    .filter(([key]) => key.startsWith(ATTRIBUTE_PREFIX))
    .map(([key, value]) => [getName(fields, key.slice(ATTRIBUTE_PREFIX.length)), value]);
  return {
    ...(Object.fromEntries(properties.filter(([, value]) => value !== undefined)) as unknown as Shape),
    className: getName(classes, registers.get('class') as string),
    attributes: Object.fromEntries(attributes),
  };
}

export function getSettingsRegisters(settings: Settings): Registers {
  return new Map<string, unknown>([
    ...SETTINGS_KEYS.map((key) => [key, settings[key]] as const),
    ...settings.classes.map((buildingClass) => [`class:${buildingClass.id}`, buildingClass] as const),
    ...settings.fields.map((field) => [`field:${field.id}`, field] as const),
  ]);
}

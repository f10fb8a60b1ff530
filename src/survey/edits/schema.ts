import { RooftraceError } from '../../i18n/error.ts';
import type { Edit } from '../edit.ts';
import { createDefinitionId, type Field, parseFieldValue } from '../fields.ts';
import { addMissingClasses, type BuildingClass } from '../settings.ts';
import { type AttributeValue, HOMESTEAD, LAYER_NAMES, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { COMPUTED_COLUMNS } from './attributes.ts';

// Edits of the field and class definitions. They update tombstones too, whose values a merge can restore.

const MAX_INITIAL_CHOICES = 100;

export function addField({ settings: { fields } }: Survey, name: string, options: Partial<Field> = {}): Edit {
  validateFieldName(name, fields);
  const field: Field = { id: createDefinitionId(fields, name), name, type: 'text', layers: LAYER_NAMES, ...options };
  return { settings: { fields: [...fields, field] } };
}

/**
 * Changes the definitions of fields, matched by id. Values follow a new name and are converted to a new type. A value
 * that is invalid for the new type is kept.
 */
export function updateFields(survey: Survey, updated: readonly Field[]): Edit {
  const previous = survey.settings.fields;
  const fields = previous.map((field) =>
    addInitialChoices(survey, field, updated.find(({ id }) => id === field.id) ?? field),
  );
  const changes = new Map<string, Field>();
  for (const [i, field] of fields.entries()) {
    if (field.name !== previous[i].name) validateFieldName(field.name, fields.toSpliced(i, 1));
    const isOrphaned = ({ layer }: Shape) => !field.layers.includes(layer);
    if (
      field.layers !== previous[i].layers &&
      findShapesWithAttributes(survey, [previous[i].name]).filter(survey.isShown).some(isOrphaned)
    )
      throw new RooftraceError('field.layerHasValues', { fieldName: previous[i].name });
    if (field.name !== previous[i].name || field.type !== previous[i].type) changes.set(previous[i].name, field);
  }
  const convertEntry = ([name, value]: [string, AttributeValue]) => {
    const field = changes.get(name);
    if (!field) return [name, value];
    const isRetyped = previous[fields.indexOf(field)].type !== field.type;
    return [field.name, isRetyped ? (parseFieldValue(field, String(value)) ?? value) : value];
  };
  const put = findShapesWithAttributes(survey, [...changes.keys()]).map((shape) => ({
    ...shape,
    attributes: Object.fromEntries(Object.entries(shape.attributes).map(convertEntry)),
  }));
  return { put, settings: { fields } };
}

/** A field that becomes a pick-list starts with its existing values as the choices. */
function addInitialChoices(survey: Survey, previous: Field, field: Field): Field {
  if (field.type !== 'choice' || previous.type === 'choice' || field.choices) return field;
  const values = findShapesWithAttributes(survey, [previous.name]).map(({ attributes }) =>
    String(attributes[previous.name]),
  );
  return { ...field, choices: [...new Set(values)].sort().slice(0, MAX_INITIAL_CHOICES) };
}

export function removeField(survey: Survey, name: string): Edit {
  const put = findShapesWithAttributes(survey, [name]).map(
    ({ attributes: { [name]: _, ...attributes }, ...shape }) => ({
      ...shape,
      attributes,
    }),
  );
  return { put, settings: { fields: survey.settings.fields.filter((field) => field.name !== name) } };
}

const findShapesWithAttributes = (survey: Survey, names: readonly string[]): Shape[] =>
  survey.getContent().shapes.filter(({ attributes }) => names.some((name) => Object.hasOwn(attributes, name)));

export function addClass({ settings: { classes } }: Survey, name: string): Edit {
  validateClassName(name, classes);
  return { settings: { classes: addMissingClasses(classes, [name]) } };
}

export function renameClass(survey: Survey, oldName: string, name: string): Edit {
  const { classes } = survey.settings;
  validateClassName(
    name,
    classes.filter((other) => other.name !== oldName),
  );
  const renamed = classes.map((other) => (other.name === oldName ? { ...other, name } : other));
  return reclassifyShapes(survey, oldName, name, renamed);
}

/** The class's buildings move to the first remaining class. */
export function removeClass(survey: Survey, name: string): Edit {
  const classes = survey.settings.classes.filter((other) => other.name !== name);
  return reclassifyShapes(survey, name, classes[0].name, classes);
}

function reclassifyShapes(survey: Survey, oldName: string, className: string, classes: readonly BuildingClass[]): Edit {
  const members = survey.listAll('buildings').filter((shape) => shape.className === oldName);
  return { put: members.map((shape) => ({ ...shape, className })), settings: { classes } };
}

const validateFieldName = (name: string, others: readonly Field[]) =>
  validateName(name, [...others.map((other) => other.name), ...COMPUTED_COLUMNS, '__proto__']);

const validateClassName = (name: string, others: readonly BuildingClass[]) =>
  validateName(name, [...others.map((other) => other.name), HOMESTEAD, 'background', 'ignored']);

function validateName(name: string, reserved: readonly string[]): void {
  if (name === '') throw new RooftraceError('survey.emptyName');
  if (reserved.some((other) => other.toLowerCase() === name.toLowerCase()))
    throw new RooftraceError('survey.duplicateName', { name });
}

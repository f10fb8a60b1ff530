import { RooftraceError } from '../../i18n/error.ts';
import type { Edit } from '../edit.ts';
import { type Field, parseFieldValue } from '../fields.ts';
import { listParts } from '../queries.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { convertText, withAttribute } from './attributes.ts';
import { setNumbers } from './numbering.ts';

export type CellProperty = Field | 'number' | 'class';

/** Text typed or pasted into one cell of a layer's table. */
export interface CellChange {
  readonly shape: Shape;
  readonly property: CellProperty;
  readonly text: string;
}

const NUMBER_FIELD: Field = { id: 'id', name: 'id', type: 'integer', layers: [] };

/** Applies all changes, or throws for the first invalid text. A change applies to all parts of a multipart feature. */
export function setCells(survey: Survey, changes: readonly CellChange[]): Edit {
  const changed = new Map<number, Shape>();
  const numbers = new Map<Shape, number>();
  for (const { shape: row, property, text } of changes) {
    // The table's rows can be older than the survey.
    const current = survey.get(row.layer, row.id);
    for (const part of current && survey.isShown(current) ? listParts(survey, [current]) : []) {
      const shape = changed.get(part.id) ?? part;
      if (property === 'number') numbers.set(part, Number(parseFieldValue(NUMBER_FIELD, text)));
      else if (property === 'class')
        changed.set(part.id, { ...shape, className: findClass(survey, text), status: 'accepted' });
      else if (text !== '' || Object.hasOwn(shape.attributes, property.name))
        changed.set(part.id, withAttribute(shape, property.name, convertText(property, text)));
    }
  }
  for (const shape of setNumbers(survey, numbers).put ?? [])
    changed.set(shape.id, { ...(changed.get(shape.id) ?? shape), number: shape.number });
  return { put: [...changed.values()] };
}

function findClass({ settings: { classes } }: Survey, text: string): string {
  const match = classes.find(({ name }) => name.toLowerCase() === text.trim().toLowerCase());
  if (!match) throw new RooftraceError('survey.unknownClass', { name: text });
  return match.name;
}

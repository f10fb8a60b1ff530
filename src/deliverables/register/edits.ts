import type { Edit } from '../../survey/edit.ts';
import { withAttribute } from '../../survey/edits/attributes.ts';
import { addMissingFields, parseFieldValue } from '../../survey/fields.ts';
import { listParts } from '../../survey/queries.ts';
import type { Attributes, Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';

/** One shape for each shown homestead, whatever the number of its parts. */
export const listHomesteads = (survey: Survey): Shape[] =>
  [...Map.groupBy(survey.listShown('homesteads'), (shape) => shape.group ?? shape).values()].map(
    ([firstPart]) => firstPart,
  );

/**
 * Sets register values on homesteads, after clearing `clearedFields`, and adds the fields that the survey lacks. A
 * value that does not fit its field's type is kept as it is, and the table marks it.
 */
export function setRegisterValues(
  survey: Survey,
  values: ReadonlyMap<Shape, Attributes>,
  clearedFields: readonly string[] = [],
): Edit {
  const previousFields = survey.settings.fields;
  const put = [...values].flatMap(([homestead, attributes]) =>
    listParts(survey, [homestead]).map((part) => {
      const cleared = clearedFields.reduce((shape, name) => withAttribute(shape, name, undefined), part);
      return Object.entries(attributes).reduce((shape, [name, value]) => {
        const field = previousFields.find((candidate) => candidate.name === name);
        return withAttribute(shape, name, (field && parseFieldValue(field, String(value))) ?? value);
      }, cleared);
    }),
  );
  const fields = addMissingFields(previousFields, put);
  return JSON.stringify(fields) === JSON.stringify(previousFields) ? { put } : { put, settings: { fields } };
}

import { getAttribute, type Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { t, translateMessage, translateName } from '../language/translate.ts';
import { COLOURS, FIELD_VALUE_COLOURS } from '../map/colours.ts';
import type { ColourMode } from './display-slice.ts';

export interface Category {
  readonly label: string;
  readonly colour: string;
}

/** Assigns each building to one entry of the legend. */
export interface ColourScheme {
  readonly categories: readonly Category[];
  getCategory(building: Shape): Category;
}

const SUGGESTED: Category = { label: translateMessage({ code: 'status.suggested' }), colour: COLOURS.suggested };
const ACCEPTED: Category = { label: translateMessage({ code: 'status.accepted' }), colour: COLOURS.accepted };
const OTHER_VALUE: Category = { label: t`Other values`, colour: COLOURS.otherValue };
const NO_VALUE: Category = { label: t`Empty`, colour: COLOURS.noValue };

/** A mode that names a removed field falls back to colouring by class. */
export function createColourScheme(survey: Survey, mode: ColourMode): ColourScheme {
  const field = survey.settings.fields.find(({ id }) => mode === `field/${id}`);
  if (field) return createFieldScheme(survey, field.name);
  if (mode === 'status')
    return {
      categories: [SUGGESTED, ACCEPTED],
      getCategory: ({ status }) => (status === 'suggested' ? SUGGESTED : ACCEPTED),
    };
  const categoriesByClass = new Map(
    survey.settings.classes.map(({ name, colour }) => [name, { label: translateName(name), colour }]),
  );
  return {
    categories: [SUGGESTED, ...categoriesByClass.values()],
    getCategory: ({ status, className }) =>
      status === 'suggested' ? SUGGESTED : (categoriesByClass.get(className) ?? ACCEPTED),
  };
}

/** The most frequent values get a colour each, assigned in the values' natural order. */
function createFieldScheme(survey: Survey, fieldName: string): ColourScheme {
  const getValue = ({ attributes }: Shape) => String(getAttribute(attributes, fieldName) ?? '');
  const buildingsByValue = Map.groupBy(survey.listShown('buildings'), getValue);
  buildingsByValue.delete('');
  const categoriesByValue = new Map(
    [...buildingsByValue]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, FIELD_VALUE_COLOURS.length)
      .map(([value]) => value)
      .sort(new Intl.Collator(undefined, { numeric: true }).compare)
      .map((value, index) => [value, { label: value, colour: FIELD_VALUE_COLOURS[index] }]),
  );
  const hasOtherValues = buildingsByValue.size > categoriesByValue.size;
  return {
    categories: [...categoriesByValue.values(), ...(hasOtherValues ? [OTHER_VALUE] : []), NO_VALUE],
    getCategory: (building) =>
      getValue(building) === '' ? NO_VALUE : (categoriesByValue.get(getValue(building)) ?? OTHER_VALUE),
  };
}

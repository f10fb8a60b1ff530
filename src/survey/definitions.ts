import type { SurveyContent } from './content.ts';
import { addMissingFields } from './fields.ts';
import { addMissingClasses, type Settings } from './settings.ts';
import { isTombstone, type Shape } from './shape.ts';

type Schema = Pick<Settings, 'classes' | 'fields'>;

/**
 * Gives a definition to every class and field name that `shapes` use, which a pasted or restored shape can lack. The
 * original name of a renamed definition becomes its current name. Any other name on a live shape is defined anew.
 * Unaffected shapes and lists are returned as they are.
 */
export function resolveDefinitions(
  shapes: readonly Shape[],
  schema: Schema,
): Pick<SurveyContent, 'shapes'> & { schema: Schema } {
  const { classes, fields } = schema;
  const [classNames, fieldNames] = [classes, fields].map((list) => new Set(list.map(({ name }) => name)));
  const lacksClass = ({ layer, className }: Shape) => layer === 'buildings' && !classNames.has(className);
  const lacksField = ({ attributes }: Shape) => Object.keys(attributes).some((name) => !fieldNames.has(name));
  const isDangling = (shape: Shape) => lacksClass(shape) || lacksField(shape);
  if (!shapes.some(isDangling)) return { shapes, schema };

  const followRenames = (shape: Shape): Shape => {
    const getFieldName = (name: string) => {
      const renamed = fieldNames.has(name) ? undefined : fields.find(({ id }) => id === name)?.name;
      return renamed === undefined || Object.hasOwn(shape.attributes, renamed) ? name : renamed;
    };
    const renamedClass = lacksClass(shape) ? classes.find(({ id }) => id === shape.className) : undefined;
    const attributes = Object.entries(shape.attributes).map(([name, value]) => [getFieldName(name), value]);
    return { ...shape, className: renamedClass?.name ?? shape.className, attributes: Object.fromEntries(attributes) };
  };
  const resolved = shapes.map((shape) => (isDangling(shape) ? followRenames(shape) : shape));
  const live = resolved.filter((shape) => !isTombstone(shape));
  const missingClassNames = live.filter(lacksClass).map(({ className }) => className);
  return {
    shapes: resolved,
    schema: {
      classes: addMissingClasses(classes, missingClassNames),
      fields: live.some(lacksField) ? addMissingFields(fields, live.filter(lacksField)) : fields,
    },
  };
}

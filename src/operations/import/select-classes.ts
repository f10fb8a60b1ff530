import { inferColumns } from '../../formats/vector/columns.ts';
import type { RawLayer } from '../../formats/vector/data.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { type Feature, getAttribute, getClassName } from '../../survey/shape.ts';
import type { ImportChoices } from './choices.ts';

export interface ClassSelection {
  readonly layers: readonly RawLayer[];
  readonly fieldNames: readonly string[];
  readonly classField?: string;
  readonly availableClasses: readonly string[];
  readonly classNames: readonly string[];
  /** Says which classes a guess left out. */
  readonly warning?: Message;
  /** Set if the file lacks the chosen field or classes, in which case that choice is not applied. */
  readonly mismatch?: Message;
}

/** Takes each feature's class from the chosen field, and keeps the chosen classes. A feature without a class is kept. */
export function selectClasses(
  fileName: string,
  sourceLayers: readonly RawLayer[],
  choices: ImportChoices,
): ClassSelection {
  const fieldNames = [
    ...new Set(
      sourceLayers.flatMap(({ features, columns = inferColumns(features) }) => columns.map(({ name }) => name)),
    ),
  ];
  const classField = [choices.classField, 'class'].find(
    (name) => name !== undefined && (name === '' || fieldNames.includes(name)),
  );
  const layers =
    classField !== undefined && classField !== 'class'
      ? sourceLayers.map((layer) => copyClassField(layer, classField))
      : sourceLayers;
  const availableClasses = [...new Set(layers.flatMap(({ features }) => features.map(getClassName)))].filter(Boolean);
  const chosenClasses = choices.classNames?.some((name) => availableClasses.includes(name))
    ? choices.classNames
    : undefined;
  const hasGuess =
    choices.role === 'buildings' && classField === 'class' && layers.some(({ buildingClasses }) => buildingClasses);
  const guessedClasses = hasGuess ? layers.flatMap(({ buildingClasses = [] }) => buildingClasses) : availableClasses;
  const classNames = availableClasses.filter((name) => (chosenClasses ?? guessedClasses).includes(name));
  const omittedClasses = new Set(availableClasses).difference(new Set(classNames));
  const selection = {
    layers: layers.map((layer) => ({
      ...layer,
      features: layer.features.filter((feature) => !omittedClasses.has(getClassName(feature))),
    })),
    fieldNames,
    classField,
    availableClasses,
    classNames,
  };
  if (choices.classField !== undefined && classField !== choices.classField)
    return {
      ...selection,
      mismatch: createMessage('import.unknownField', {
        fileName,
        fieldName: choices.classField,
        availableNames: fieldNames.join(', '),
      }),
    };
  if (choices.classNames && !chosenClasses)
    return {
      ...selection,
      mismatch: createMessage('import.unknownClasses', { fileName, availableNames: availableClasses.join(', ') }),
    };
  if (chosenClasses || omittedClasses.size === 0) return selection;
  return {
    ...selection,
    warning: createMessage('import.omittedClasses', {
      fileName,
      keptNames: classNames.join(', '),
      omittedNames: [...omittedClasses].join(', '),
    }),
  };
}

/** An existing `class` field is kept as `source_class`. */
function copyClassField(layer: RawLayer, fieldName: string): RawLayer {
  const copyClass = (feature: Feature): Feature => {
    const { class: sourceClass, ...attributes } = feature.attributes;
    const value = getAttribute(attributes, fieldName);
    return {
      ...feature,
      attributes: {
        ...attributes,
        ...(value !== undefined && { class: String(value) }),
        ...(sourceClass !== undefined && { source_class: sourceClass }),
      },
    };
  };
  const columns = layer.columns?.map((column) =>
    column.name === 'class' ? { ...column, name: 'source_class' } : column,
  );
  return { ...layer, columns, features: layer.features.map(copyClass) };
}

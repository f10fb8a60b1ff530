import { inferColumns } from '../formats/vector/columns.ts';
import type { Column, VectorData } from '../formats/vector/data.ts';
import type { Affine } from '../geo/affine.ts';
import type { Georeference } from '../geo/georeference.ts';
import { createMessage, type Message } from '../i18n/catalog.ts';
import type { SurveyContent } from '../survey/content.ts';
import { getFeatures } from '../survey/features.ts';
import type { FieldType } from '../survey/fields.ts';
import { listConflictingShapes } from '../survey/merge/conflicts.ts';
import type { Feature } from '../survey/shape.ts';
import { Survey } from '../survey/survey.ts';

/** The survey that is open in the app, or a project file's. */
export interface SurveySource {
  readonly georeference: Pick<Georeference, 'crs' | 'crsToGround'>;
  readonly content: SurveyContent;
}

export interface SourceData extends VectorData {
  /** Gives a local grid's scale, if its unit is not a metre. */
  readonly crsToGround?: Affine;
  /** A survey's classes, in its order. */
  readonly classNames?: readonly string[];
  /** For every output made from this data. */
  readonly warnings?: readonly Message[];
}

/** What an operation reads shapes from: a survey, or the layers of a vector file. */
export type Source = SurveySource | SourceData;

const COLUMN_TYPES: Record<FieldType, Column['type']> = {
  text: 'text',
  choice: 'text',
  integer: 'integer',
  decimal: 'real',
  date: 'date',
};

export const isSurveySource = (source: Source) => 'content' in source;

export const listFeatures = ({ layers }: VectorData): Feature[] => layers.flatMap(({ features }) => features);

/** The layers of an export, which leaves out empty ones except the first. */
export const listLayerNames = (source: Source) =>
  readSource(source)
    .layers.filter(({ features }, index) => index === 0 || features.length > 0)
    .map(({ name }) => name);

/** A survey gives its shown shapes, with each building's footprint where it has one. */
export function readSource(source: Source): SourceData {
  if (!isSurveySource(source)) return source;
  const { crs, crsToGround } = source.georeference;
  const { fields, classes, workArea } = source.content.settings;
  const declaredTypes = new Map(fields.map(({ name, type }) => [name, COLUMN_TYPES[type]]));
  const survey = new Survey(crsToGround, source.content);
  const layers = Object.entries(getFeatures(survey, { outline: 'footprint' })).map(([name, features]) => ({
    name,
    features,
    columns: inferColumns(features).map((column) => ({
      ...column,
      type: declaredTypes.get(column.name) ?? column.type,
    })),
  }));
  const covered = workArea.length > 0 ? workArea : undefined;
  const count = listConflictingShapes(source.content).length;
  const warnings = count > 0 ? [createMessage('merge.openConflicts', { count })] : [];
  return { crs, crsToGround, layers, covered, warnings, classNames: classes.map(({ name }) => name) };
}

/** The source without its unchecked suggestions. */
export function removeSuggestions<T extends Source>(source: T): T {
  const original: Source = source;
  if (isSurveySource(original)) {
    const shapes = original.content.shapes.filter(({ status }) => status !== 'suggested');
    return { ...source, content: { ...original.content, shapes } };
  }
  const isChecked = ({ attributes }: Feature) => attributes.status !== 'suggested';
  return {
    ...source,
    layers: original.layers.map((layer) => ({ ...layer, features: layer.features.filter(isChecked) })),
  };
}

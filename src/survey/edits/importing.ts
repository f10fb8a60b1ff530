import type { Edit } from '../edit.ts';
import { addMissingFields, type FieldType } from '../fields.ts';
import { isUserDeleted } from '../merge/conflicts.ts';
import { createMergeEdit } from '../merge/edits.ts';
import { findOverlappingShapes } from '../queries.ts';
import { addMissingClasses } from '../settings.ts';
import { type Feature, getClassName, HOMESTEAD, type LayerName, type Shape } from '../shape.ts';
import { stampEdit } from '../stamp.ts';
import type { Survey } from '../survey.ts';
import { COMPUTED_COLUMNS } from './attributes.ts';
import { createShape } from './geometry-edit.ts';

/** A column type that a file declares. */
interface Column {
  readonly name: string;
  readonly type: 'text' | 'integer' | 'real' | 'date' | 'boolean';
}

const FIELD_TYPE_BY_COLUMN_TYPE: Record<Column['type'], FieldType> = {
  text: 'text',
  integer: 'integer',
  real: 'decimal',
  date: 'date',
  boolean: 'text',
};

/**
 * Adds a file's features, which keep the numbers in their `id` column unless another shape has them. Features that
 * Rooftrace exported also keep their status and confidence. Those that overlap existing shapes are merged with them.
 */
export function importLabels(survey: Survey, features: readonly Feature[], columns: readonly Column[] = []): Edit {
  const numbers = assignNumbers(survey, features);
  const groupIds = new Map<string, number>();
  const partCounts = Map.groupBy(features, getGroupKey);
  const shapes = features.map((feature, i): Shape => {
    const shape = convertFeature(survey, feature, numbers[i]);
    const key = getGroupKey(feature);
    if (key === undefined || partCounts.get(key)?.length === 1) return shape;
    if (!groupIds.has(key)) groupIds.set(key, shape.id);
    return { ...shape, group: groupIds.get(key) };
  });
  const declaredTypes = new Map(columns.map(({ name, type }) => [name, FIELD_TYPE_BY_COLUMN_TYPE[type]]));
  const classNames = shapes.filter(({ layer }) => layer === 'buildings').map(({ className }) => className);
  const settings = {
    fields: addMissingFields(survey.settings.fields, shapes, declaredTypes),
    classes: addMissingClasses(survey.settings.classes, classNames),
  };
  const overlapsSurvey = ({ layer, polygon }: Shape) =>
    findOverlappingShapes(survey, layer, [survey.toGround(polygon)]).length > 0;
  if (!shapes.some(overlapsSurvey)) return { put: shapes, settings };
  const stamped = { ...survey.settings, ...stampEdit(survey, { settings }).settings };
  return createMergeEdit(survey, { shapes, lastNumbers: survey.lastNumbers, settings: stamped, isImport: true });
}

const getLayerName = (feature: Feature): LayerName =>
  getClassName(feature) === HOMESTEAD ? 'homesteads' : 'buildings';

const getGroupKey = (feature: Feature) =>
  feature.group === undefined ? undefined : `${getLayerName(feature)}/${feature.group}`;

const getStatedNumber = ({ attributes: { id } }: Feature) =>
  typeof id === 'number' && Number.isInteger(id) && id > 0 && id < 1e9 ? id : undefined;

/** Parallel to `features`. The parts of a multipart feature share one number. */
function assignNumbers(survey: Survey, features: readonly Feature[]): number[] {
  const highest = { buildings: 0, homesteads: 0 };
  for (const feature of features)
    highest[getLayerName(feature)] = Math.max(highest[getLayerName(feature)], getStatedNumber(feature) ?? 0);
  survey.reserveNumbers(highest);
  const holders = new Map(
    survey.getContent().shapes.flatMap((shape) => (isUserDeleted(shape) ? [] : [[shape.layer + shape.number, shape]])),
  );
  const assigned = new Set<string>();
  const numberByGroup = new Map<string | undefined, number>();
  return features.map((feature) => {
    const [layer, stated, groupKey] = [getLayerName(feature), getStatedNumber(feature), getGroupKey(feature)];
    const holder = holders.get(layer + stated);
    // A shape at the same position with the same number is the same building.
    const isFree =
      !assigned.has(layer + stated) &&
      (!holder || findOverlappingShapes(survey, layer, [survey.toGround(feature.polygon)])[0]?.shape === holder);
    const number = numberByGroup.get(groupKey) ?? (isFree && stated ? stated : survey.allocateNumber(layer));
    assigned.add(layer + number);
    if (groupKey !== undefined) numberByGroup.set(groupKey, number);
    return number;
  });
}

function convertFeature(survey: Survey, feature: Feature, number: number): Shape {
  const { id, status, confidence } = feature.attributes;
  const isOwnExport = status === 'suggested' || status === 'accepted';
  // Another program's column is kept under a prefix if its name is reserved.
  const attributes = Object.entries(feature.attributes).flatMap(([name, value]) => {
    if (!COMPUTED_COLUMNS.includes(name.toLowerCase())) return [[name, value]];
    return isOwnExport || name === 'class' || (name === 'id' && id === number) ? [] : [[`source_${name}`, value]];
  });
  const target = { layer: getLayerName(feature), className: getClassName(feature) || survey.settings.classes[0].name };
  return {
    ...createShape(survey, target, feature.polygon, number),
    ...(status === 'suggested' && { status, threshold: 0 }),
    confidence: isOwnExport && typeof confidence === 'number' && confidence >= 0 && confidence <= 1 ? confidence : null,
    attributes: Object.fromEntries(attributes),
  };
}

import { getSegments, projectOntoSegment } from '../../geometry/lines.ts';
import { computeQuantile } from '../../geometry/numbers.ts';
import { getBounds, getDistance, getInteriorPoint, type Point } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { Edit } from '../edit.ts';
import type { Field } from '../fields.ts';
import { findHomestead } from '../homesteads.ts';
import { isUserDeleted } from '../merge/conflicts.ts';
import { listParts } from '../queries.ts';
import { getAttribute, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { convertText } from './attributes.ts';

export const MAX_NUMBER = 999_999_999;

/** Rows from north to south, each from west to east. A row is as tall as the median shape. */
export function sortFromNorthWest(survey: Survey, shapes: readonly Shape[]): Shape[] {
  const items = shapes.map((shape) => {
    const { minX, minY, maxX, maxY } = getBounds(survey.toGround(shape.polygon)[0]);
    return { shape, x: (minX + maxX) / 2, y: (minY + maxY) / 2, height: maxY - minY };
  });
  const rowHeight = computeQuantile(
    items.map(({ height }) => height),
    0.5,
  );
  const rows: (typeof items)[] = [];
  for (const item of items.sort((a, b) => b.y - a.y)) {
    const row = rows.at(-1);
    if (row && row[0].y - item.y < 0.9 * rowHeight) row.push(item);
    else rows.push([item]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x).map(({ shape }) => shape));
}

/** By the distance along `route`, in ground metres, of the route's nearest point to each shape. */
export function sortAlongRoute(survey: Survey, shapes: readonly Shape[], route: readonly Point[]): Shape[] {
  const segments = getSegments(route);
  const getChainage = (shape: Shape) => {
    const point = getInteriorPoint(survey.toGround(shape.polygon));
    let nearest = { distance: Infinity, chainage: 0 };
    let start = 0;
    for (const [from, to] of segments) {
      const foot = projectOntoSegment(point, from, to);
      const distance = getDistance(point, foot);
      if (distance < nearest.distance) nearest = { distance, chainage: start + getDistance(from, foot) };
      start += getDistance(from, to);
    }
    return nearest.chainage;
  };
  return shapes
    .map((shape) => ({ shape, chainage: getChainage(shape) }))
    .sort((a, b) => a.chainage - b.chainage)
    .map(({ shape }) => shape);
}

const getFeatureId = ({ id, group }: Shape) => group ?? id;

/** Consecutive indices in order of first occurrence. The parts of a multipart feature share one. */
function indexFeatures(shapes: readonly Shape[]): Map<Shape, number> {
  const features = Map.groupBy(shapes, getFeatureId).values();
  return new Map([...features].flatMap((parts, index) => parts.map((part) => [part, index] as const)));
}

/** Numbers one layer's shapes consecutively from `start`. */
export const renumberShapes = (survey: Survey, shapes: readonly Shape[], start: number) =>
  setNumbers(
    survey,
    new Map([...indexFeatures(listParts(survey, shapes))].map(([shape, index]) => [shape, start + index])),
  );

/**
 * Sets the numbers of shapes in one layer. Any other shape that holds one of them takes a number that this frees, so
 * giving a shape another's number swaps the two.
 */
export function setNumbers(survey: Survey, numbers: ReadonlyMap<Shape, number>): Edit {
  const shapes = [...numbers.keys()];
  if (shapes.length === 0) return {};
  const [{ layer }] = shapes;
  const featureByNumber = new Map<number, number>();
  for (const [shape, number] of numbers) {
    if (!Number.isInteger(number) || number < 1 || number > MAX_NUMBER)
      throw new RooftraceError('survey.invalidNumber', { limit: MAX_NUMBER });
    if ((featureByNumber.get(number) ?? getFeatureId(shape)) !== getFeatureId(shape))
      throw new RooftraceError('survey.duplicateNumber', { number });
    featureByNumber.set(number, getFeatureId(shape));
  }
  const others = survey.listAll(layer).filter((shape) => !isUserDeleted(shape) && !numbers.has(shape));
  const held = new Set([...featureByNumber.keys(), ...others.map(({ number }) => number)]);
  const freed = [...new Set(shapes.map(({ number }) => number)).difference(held)].sort((a, b) => a - b);
  let highest = held.values().reduce((a, b) => Math.max(a, b), survey.lastNumbers[layer]);
  const displaced = Map.groupBy(
    others.filter(({ number }) => featureByNumber.has(number)),
    getFeatureId,
  );
  const moved = [...displaced.values()].flatMap((parts, i) => {
    const number = freed[i] ?? ++highest;
    return parts.map((part) => ({ ...part, number }));
  });
  return { put: [...[...numbers].map(([shape, number]) => ({ ...shape, number })), ...moved] };
}

export interface CodeOptions {
  readonly field: Field;
  /** The last run of `#` is the counter, zero-padded to its length. `{NAME}` is a field of the building's homestead. */
  readonly pattern: string;
  readonly start: number;
  /** Restarts the counter in each homestead, and skips buildings that have none. */
  readonly isPerHomestead?: boolean;
}

/** Writes consecutive codes to a field. `{homestead}` in the pattern is the homestead's number. */
export function assignCodes(survey: Survey, shapes: readonly Shape[], options: CodeOptions): Edit {
  const { field, pattern, start, isPerHomestead } = options;
  const counter = /#+(?!.*#)/;
  if (!counter.test(pattern)) throw new RooftraceError('survey.patternWithoutCounter', { pattern });
  const formatCode = (shape: Shape, index: number) =>
    pattern
      .replace(counter, (digits) => String(start + index).padStart(digits.length, '0'))
      .replace(/\{(.+?)\}/g, (_, name: string) => {
        const homestead = shape.layer === 'buildings' ? findHomestead(survey, shape) : shape;
        const value = homestead && (name === 'homestead' ? homestead.number : getAttribute(homestead.attributes, name));
        if (value === undefined) throw new RooftraceError('survey.patternValueMissing', { name, number: shape.number });
        return String(value);
      });
  const sequences = Map.groupBy(shapes, (shape) => (isPerHomestead ? findHomestead(survey, shape) : 'all'));
  sequences.delete(undefined);
  const put = [...sequences.values()].flatMap((sequence) =>
    [...indexFeatures(sequence)].map(([shape, index]): Shape => {
      const code = convertText(field, formatCode(shape, index)) as string | number;
      return { ...shape, status: 'accepted', attributes: { ...shape.attributes, [field.name]: code } };
    }),
  );
  return { put };
}

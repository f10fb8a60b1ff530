import { expect } from 'vitest';
import { getIntersectionArea, getTotalArea, intersect, subtract } from '../../geometry/overlay.ts';
import { getArea } from '../../geometry/polygon.ts';
import { getUnderlyingStatus, listConflicts } from '../merge/conflicts.ts';
import { isSliver } from '../overlap-rule.ts';
import { isTombstone } from '../shape.ts';

/** A roof still has an outline if shapes cover this fraction of its former one. */
export const MIN_COVERED_FRACTION = 0.3;

/** What a user can see of a survey: its live shapes, and the sides of its open conflicts. Outlines are in metres. */
export function observeSurvey(survey) {
  const { shapes, settings } = survey.getContent();
  return shapes.flatMap((shape) => {
    const conflicts = listConflicts(shape, settings);
    if (isTombstone(shape) && conflicts.length === 0) return [];
    const listSides = (pattern) =>
      conflicts
        .filter(({ key }) => pattern.test(key))
        .flatMap(({ candidates }) => candidates.map(({ value }) => value));
    return {
      shape,
      outline: survey.toGround(shape.polygon),
      outlines: [shape.polygon, ...listSides(/^polygon$/)].map(survey.toGround),
      values: splitValues([...Object.values(shape.attributes), ...listSides(/^attribute:/)]),
    };
  });
}

/** Joining two buildings joins their values. */
export const splitValues = (values) => values.filter(Boolean).flatMap((value) => String(value).split('; '));

export const collectValues = (observed) => new Set(observed.flatMap(({ values }) => values));

export function expectValuesKept(expectedValues, after, releasedValues) {
  expect([...expectedValues.difference(collectValues(after)).difference(releasedValues)], 'lost values').toEqual([]);
}

/** The ground of an accepted shape stays covered but for slivers, and a suggested roof keeps an outline. */
export function expectGroundKept(before, after) {
  const isLost = ({ shape, outline }) => {
    const cover = after.filter((other) => other.shape.layer === shape.layer).flatMap(({ outlines }) => outlines);
    return getUnderlyingStatus(shape) === 'suggested'
      ? getTotalArea(intersect([outline], cover)) < MIN_COVERED_FRACTION * getArea(outline)
      : !subtract([outline], cover).every((piece) => isSliver(piece));
  };
  expect(
    before.filter(isLost).map(({ shape }) => `${shape.layer} ${shape.number}`),
    'lost outlines',
  ).toEqual([]);
}

/** A merge shows one side of each conflict, so not even shapes in an open conflict overlap. */
export function expectNoOverlaps(observed) {
  const live = observed.filter(({ shape }) => !isTombstone(shape));
  const overlaps = live.flatMap((a, i) =>
    live
      .slice(0, i)
      .filter((b) => a.shape.layer === b.shape.layer && getIntersectionArea(a.outline, b.outline) > 0.02)
      .map((b) => [a.shape.number, b.shape.number]),
  );
  expect(overlaps, 'overlapping shapes').toEqual([]);
}

export function expectNumbersKept(before, after) {
  const numbersById = new Map(after.map(({ shape }) => [shape.id, shape.number]));
  const renumbered = before.filter(({ shape }) => (numbersById.get(shape.id) ?? shape.number) !== shape.number);
  expect(
    renumbered.map(({ shape }) => shape.number),
    'changed numbers',
  ).toEqual([]);
}

export function expectUniqueNumbers(observed) {
  const keys = observed.filter(({ shape }) => !isTombstone(shape)).map(({ shape }) => `${shape.layer} ${shape.number}`);
  expect(
    keys.filter((key, i) => keys.indexOf(key) !== i),
    'duplicate numbers',
  ).toEqual([]);
}

export function expectNamesDefined(observed, { classes, fields }) {
  const isDefined = (definitions, name) => definitions.some((definition) => definition.name === name);
  const undefinedNames = observed
    .filter(({ shape }) => !isTombstone(shape))
    .flatMap(({ shape: { layer, className, attributes } }) => [
      ...(layer === 'buildings' && !isDefined(classes, className) ? [className] : []),
      ...Object.keys(attributes).filter((name) => !isDefined(fields, name)),
    ]);
  expect(undefinedNames, 'undefined class or field names').toEqual([]);
}

import { type Affine, getAxisScales } from '../../geo/affine.ts';
import type { SurveyContent } from '../content.ts';
import { resolveDefinitions } from '../definitions.ts';
import { getShapeRegisters } from '../registers.ts';
import type { Settings } from '../settings.ts';
import { isTombstone, type Shape } from '../shape.ts';
import { Survey } from '../survey.ts';
import { groupById, groupByOverlap, isUnanimous, listGroupIds, type ShapeGroup } from './match.ts';
import { renumberCollisions } from './numbers.ts';
import { resolveMergedOverlaps } from './overlaps.ts';
import { type MergedSettings, mergeSettings } from './settings.ts';
import { createMergedShape, type GroupContext, type MergedShape, mergeGroup } from './shapes.ts';
import { compareText, isDeepEqual } from './values.ts';

export interface MergeInput extends SurveyContent {
  /** Shown beside this input's side of a conflict. */
  readonly name?: string;
  /** The shapes of other inputs keep their numbers, and their ground, against this one's. */
  readonly isImport?: boolean;
}

export interface MergeResult extends Pick<MergedSettings, 'overriddenKeys'> {
  readonly content: SurveyContent;
}

/** Outlines whose vertices all agree this closely are equal. Exports round coordinates by less. */
const OUTLINE_TOLERANCE_METRES = 0.01;

/**
 * Merges surveys that are in one CRS. The result does not depend on their order, and merging any of them into it again
 * changes nothing. Stages: match by id → match by overlap → join registers → resolve overlaps → renumber.
 */
export function mergeSurveys(crsToGround: Affine, contents: readonly MergeInput[]): MergeResult {
  const inputs = contents.map((input) => {
    const { shapes, schema } = resolveDefinitions(input.shapes, input.settings);
    return { ...input, shapes, settings: { ...input.settings, ...schema } };
  });
  const frame = new Survey(crsToGround);
  const tolerance = OUTLINE_TOLERANCE_METRES / Math.max(...getAxisScales(crsToGround));
  const idContext: GroupContext = { inputs, tolerance, canonicalIds: new Map() };
  const getShown = (group: ShapeGroup) =>
    isUnanimous(group) ? group[0].shape : createMergedShape(mergeGroup(group, idContext), inputs[0].settings);
  const inputShapes = inputs.flatMap(({ shapes }, inputIndex) => shapes.map((shape) => ({ shape, inputIndex })));
  const groups = groupByOverlap(groupById(inputShapes), inputs.length, getShown, frame.toGround);

  const canonicalIds = new Map(groups.map(listGroupIds).flatMap(([id, ...aliases]) => aliases.map((one) => [one, id])));
  const hasOneSchema = inputs.every(({ settings }) => hasSameNames(settings, inputs[0].settings));
  const merged = groups.map((group): { group: ShapeGroup; result?: MergedShape } => {
    const isUnchanged = hasOneSchema && isUnanimous(group) && !canonicalIds.has(group[0].shape.homesteadId ?? 0);
    return isUnchanged ? { group } : { group, result: mergeGroup(group, { ...idContext, canonicalIds }) };
  });
  const usedKeys = new Set(
    merged.flatMap(({ group: [{ shape }], result }) =>
      result ? listMergedDefinitionKeys(result) : listDefinitionKeys(shape, inputs[0].settings),
    ),
  );
  const { settings, overriddenKeys } = mergeSettings(
    inputs.map((input) => input.settings),
    usedKeys,
  );
  const results = merged.map(({ group, result }) => ({
    group,
    shape: result ? createMergedShape(result, settings) : group[0].shape,
  }));
  const isImported = (group: ShapeGroup) => group.every(({ inputIndex }) => inputs[inputIndex].isImport);
  const separated = resolveMergedOverlaps(results, frame, isImported);
  const { shapes, lastNumbers } = renumberCollisions(separated, inputs, isImported);
  const sorted = shapes.toSorted((a, b) => compareText(a.layer, b.layer) || a.number - b.number || a.id - b.id);
  return { content: { shapes: sorted, lastNumbers, settings }, overriddenKeys };
}

function hasSameNames(a: Settings, b: Settings): boolean {
  const listNames = ({ classes, fields }: Settings) =>
    [classes, fields].map((list) => list.map(({ id, name }) => [id, name]));
  return isDeepEqual(listNames(a), listNames(b));
}

/** The key of the class or field that a shape's register refers to. */
const getDefinitionKey = (key: string, value: unknown) =>
  key === 'class' ? `class:${value}` : key.replace(/^attribute:/, 'field:');

const listDefinitionKeys = (shape: Shape, settings: Settings) =>
  isTombstone(shape) ? [] : [...getShapeRegisters(shape, settings)].map((entry) => getDefinitionKey(...entry));

function listMergedDefinitionKeys({ registers }: MergedShape): string[] {
  if (!['accepted', 'suggested'].includes(registers.get('status')?.[0].value as string)) return [];
  return [...registers].flatMap(([key, candidates]) =>
    candidates.filter(({ value }) => value !== undefined).map(({ value }) => getDefinitionKey(key, value)),
  );
}

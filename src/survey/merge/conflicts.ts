import type { SurveyContent } from '../content.ts';
import { getShapeRegisters } from '../registers.ts';
import type { Settings } from '../settings.ts';
import {
  type ConflictCandidate as Candidate,
  hasTypedValues,
  isTombstone,
  omitProperties,
  type Shape,
} from '../shape.ts';
import { compareVersions, getVersion } from '../versions.ts';
import { joinCandidates } from './candidates.ts';
import { isDeepEqual } from './values.ts';

/** A register of a shape that a merge could not decide. */
export interface Conflict {
  /** A key of `getShapeRegisters`. */
  readonly key: string;
  /** Two or more concurrent values, or one that the shape cannot show because it overlaps a neighbour. */
  readonly candidates: readonly Candidate[];
  /** The value that the map and exports use until the conflict is resolved. */
  readonly shownValue: unknown;
}

/** Every register's candidates, superseded ones included: those that a merge stored, and the shape's own value. */
export function readCandidates(shape: Shape, settings: Settings): Map<string, readonly Candidate[]> {
  const registers = getShapeRegisters(shape, settings);
  const keys = new Set([...registers.keys(), ...Object.keys({ ...shape.versions, ...shape.conflicts })]);
  const readRegister = (key: string) => {
    const stored = shape.conflicts?.[key] ?? [];
    const value = registers.get(key);
    const version = getVersion(shape.versions, key, value);
    // A value with a stored candidate's version is only derived from it, as an outline that the merge trimmed is.
    const isEdited = !stored.some((candidate) => compareVersions(candidate.version, version) === 'equal');
    return isEdited ? [...stored, { value, version }] : stored;
  };
  return new Map(keys.values().map((key) => [key, readRegister(key)]));
}

/** The status that users gave the shape. One that a merge hid under a neighbour is a tombstone only in appearance. */
export function getUnderlyingStatus(shape: Shape): Shape['status'] {
  const isShownCandidate = ({ version }: Candidate) =>
    compareVersions(version, shape.versions?.status ?? {}) === 'equal';
  const hidden = isTombstone(shape) ? shape.conflicts?.status?.find(isShownCandidate) : undefined;
  return (hidden?.value as Shape['status']) ?? shape.status;
}

export const isUserDeleted = (shape: Shape) => isDeletion(getUnderlyingStatus(shape));

export const isDeletion = (status: unknown) => status === 'rejected' || status === 'deleted';

/** Whether the shape is only a detector's proposal, which a merge may drop without a conflict. */
export const isPlainSuggestion = (shape: Shape) =>
  shape.status === 'suggested' && !hasTypedValues(shape) && !shape.conflicts;

/** A detector's proposal that a merge hid under a neighbour. Only later merges read it. */
const isHiddenSuggestion = (shape: Shape) =>
  isTombstone(shape) &&
  getUnderlyingStatus(shape) === 'suggested' &&
  !hasTypedValues(shape) &&
  Object.values(shape.conflicts ?? {}).flat().length === 1;

/** The open conflicts. A later edit closes one if it supersedes every other candidate, or takes the same value. */
export function listConflicts(shape: Shape, settings: Settings): Conflict[] {
  if (!shape.conflicts || isHiddenSuggestion(shape)) return [];
  const registers = getShapeRegisters(shape, settings);
  const allCandidates = readCandidates(shape, settings);
  const isOpen = ({ key, candidates, shownValue }: Conflict) =>
    candidates.some(({ value }) =>
      key === 'status' ? isDeletion(value) !== isDeletion(shownValue) : !isDeepEqual(value, shownValue),
    );
  const conflicts = Object.keys(shape.conflicts)
    .sort()
    .map((key) => ({ key, candidates: joinCandidates(allCandidates.get(key) ?? []), shownValue: registers.get(key) }))
    .filter(isOpen);
  return isTombstone(shape) && !conflicts.some(({ key }) => key === 'status') ? [] : conflicts;
}

/** A tombstone keeps its candidates, because they record which values its user had seen. */
export function dropClosedConflicts(shape: Shape, settings: Settings): Shape {
  if (!shape.conflicts || isTombstone(shape)) return shape;
  const openKeys = new Set(listConflicts(shape, settings).map(({ key }) => key));
  const entries = Object.entries(shape.conflicts).filter(([key]) => openKeys.has(key));
  return {
    ...omitProperties(shape, 'conflicts'),
    ...(entries.length > 0 && { conflicts: Object.fromEntries(entries) }),
  };
}

/** Includes the shapes that are not shown until their conflict is resolved. */
export const listConflictingShapes = ({ shapes, settings }: SurveyContent): Shape[] =>
  shapes.filter((shape) => listConflicts(shape, settings).length > 0);

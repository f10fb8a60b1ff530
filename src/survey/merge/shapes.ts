import type { Polygon } from '../../geometry/polygon.ts';
import { setShapeRegisters } from '../registers.ts';
import type { Settings } from '../settings.ts';
import { type ConflictCandidate as Candidate, omitProperties, type Shape } from '../shape.ts';
import { compareVersions, getVersion } from '../versions.ts';
import { collapseCandidates, joinCandidates, supersedes } from './candidates.ts';
import { getUnderlyingStatus, isDeletion, isUserDeleted, readCandidates } from './conflicts.ts';
import { type InputShape, listGroupIds, type ShapeGroup } from './match.ts';
import { compareText, isDeepEqual, isSameOutline } from './values.ts';

export interface GroupContext {
  readonly inputs: readonly { readonly name?: string; readonly isImport?: boolean; readonly settings: Settings }[];
  /** Coordinate difference below which two outlines are equal, in CRS units. */
  readonly tolerance: number;
  /** The id that a shape has after the merge, for each id that a match replaces. */
  readonly canonicalIds: ReadonlyMap<number, number>;
}

/** Each register holds one candidate, or several that conflict. The first is shown. */
type CandidateRegisters = ReadonlyMap<string, readonly Candidate[]>;

export interface MergedShape {
  /** Supplies the properties that are not registers. */
  readonly base: Shape;
  readonly registers: CandidateRegisters;
}

interface Member {
  readonly shape: Shape;
  readonly registers: CandidateRegisters;
}

/** Concurrent values of these are bookkeeping, not a user's judgement, so the first is taken without a conflict. */
const AUTOMATIC_KEYS = new Set(['number', 'group']);

const isTypedKey = (key: string) => key === 'eaves' || key === 'floors' || key.startsWith('attribute:');

/** A suggestion whose status is disputed contains another user's deletion. */
const isDecided = (shape: Shape) =>
  getUnderlyingStatus(shape) !== 'suggested' || (shape.conflicts?.status ?? []).some(({ value }) => isDeletion(value));

const isLiveStatus = ({ value }: Candidate) => !isDeletion(value);

/** Merges the copies of one shape, register by register. */
export function mergeGroup(group: ShapeGroup, context: GroupContext): MergedShape {
  const members = selectMembers(group).map((member) => readMember(member, context));
  const isSuggestion = !isDecided(members[0].shape);
  // A decision replaces a suggestion's outline and class, but not its typed values.
  const overruled = (isSuggestion ? [] : group)
    .filter(({ shape }) => !isDecided(shape))
    .map((member) => readMember(member, context))
    .map(({ shape, registers }) => ({ shape, registers: new Map([...registers].filter(([key]) => isTypedKey(key))) }));
  const contributors = [...members, ...overruled];
  const getComparison = (key: string) =>
    key === 'polygon'
      ? (a: unknown, b: unknown) => isSameOutline(a as Polygon, b as Polygon, context.tolerance)
      : isDeepEqual;
  const mergeRegister = (key: string) => {
    const candidates = joinCandidates(listCandidates(contributors, key), getComparison(key));
    return (isSuggestion && !isTypedKey(key)) || AUTOMATIC_KEYS.has(key) ? collapseCandidates(candidates) : candidates;
  };
  const keys = [...new Set(contributors.flatMap(({ registers }) => [...registers.keys()]))].sort();
  const registers = new Map(keys.map((key) => [key, mergeRegister(key)]));
  const numberOwners = group.filter(({ inputIndex }) => !context.inputs[inputIndex].isImport);
  if (numberOwners.length > 0 && numberOwners.length < group.length)
    registers.set('number', listCandidates([readMember(numberOwners[0], context)], 'number'));

  const statuses = registers.get('status') ?? [];
  const deletions = statuses.filter((status) => !isLiveStatus(status));
  const survivals = statuses.some(isLiveStatus)
    ? statuses.filter(isLiveStatus)
    : findUnseenEdits(contributors, getComparison);
  // “rejected” sorts after “deleted”, and is preferred, because it also suppresses later detections.
  registers.set('status', [...collapseCandidates(survivals), ...collapseCandidates(deletions.toReversed())]);

  // A confidence describes one outline, so it comes from the copy that supplied that outline.
  const [outline] = registers.get('polygon') ?? [];
  const polygons = listCandidates(members, 'polygon');
  const isOutlineSource = (candidate: Candidate) =>
    isDeepEqual(candidate.value, outline.value) && !polygons.some((other) => supersedes(other, candidate));
  const { shape } = members.find((member) => listCandidates([member], 'polygon').some(isOutlineSource)) ?? members[0];
  const [id, ...aliases] = listGroupIds(group);
  const revision = Math.max(...group.map((member) => member.shape.revision));
  const base = { ...omitProperties(shape, 'aliases'), id, revision, ...(aliases.length > 0 && { aliases }) };
  return { base, registers };
}

const listCandidates = (members: readonly Member[], key: string) =>
  members.flatMap(({ registers }) => registers.get(key) ?? []);

/** The copies that hold a user's decision, or else all, in an order that is independent of the inputs'. */
function selectMembers(group: ShapeGroup): ShapeGroup {
  const decided = group.filter(({ shape }) => isDecided(shape));
  const isRedrawn = ({ shape, inputIndex }: InputShape) =>
    isUserDeleted(shape) && decided.some((other) => other.inputIndex === inputIndex && !isUserDeleted(other.shape));
  const members = decided.length > 0 ? decided.filter((member) => !isRedrawn(member)) : group;
  const getSortKey = ({ shape: { confidence, runId, threshold, flag } }: InputShape) =>
    JSON.stringify([confidence, runId, threshold, flag]);
  return members.toSorted((a, b) => compareText(getSortKey(a), getSortKey(b)));
}

function readMember({ shape, inputIndex }: InputShape, { inputs, canonicalIds }: GroupContext): Member {
  const { name, settings } = inputs[inputIndex];
  const prepare = (key: string, candidate: Candidate): Candidate => {
    const canonicalId = key === 'homesteadId' ? canonicalIds.get(candidate.value as number) : undefined;
    return { ...(name && { source: name }), ...candidate, ...(canonicalId !== undefined && { value: canonicalId }) };
  };
  const entries = [...readCandidates(shape, settings)].map(
    ([key, candidates]) => [key, candidates.map((candidate) => prepare(key, candidate))] as const,
  );
  return { shape, registers: new Map(entries) };
}

/**
 * A live status for each value of a live copy that no deleting copy ever had. Edits also write `status`, so this
 * matters only for copies without a common history: those from version 1 files, and those matched by overlap.
 */
function findUnseenEdits(members: readonly Member[], getComparison: (key: string) => typeof isDeepEqual): Candidate[] {
  const tombstones = members.filter(({ shape }) => isUserDeleted(shape));
  const wasSeen = (key: string, candidate: Candidate) =>
    listCandidates(tombstones, key).some(
      (known) => getComparison(key)(known.value, candidate.value) || supersedes(known, candidate),
    );
  return members
    .filter(({ shape }) => !isUserDeleted(shape))
    .flatMap(({ shape, registers }) =>
      [...registers]
        .filter(([key]) => key !== 'status' && !AUTOMATIC_KEYS.has(key))
        .flatMap(([key, candidates]) => candidates.filter((one) => one.value !== undefined && !wasSeen(key, one)))
        .map((candidate) => ({ ...candidate, value: getUnderlyingStatus(shape) })),
    )
    .sort((a, b) => compareText(a.value, b.value) || compareText(a.source ?? '', b.source ?? ''));
}

/** The shape that shows each register's first candidate, and stores all of them where there are several. */
export function createMergedShape({ base, registers }: MergedShape, settings: Settings): Shape {
  const shown = [...registers].flatMap(([key, [first]]) => (first ? [{ key, ...first }] : []));
  const values = new Map(shown.filter(({ value }) => value !== undefined).map(({ key, value }) => [key, value]));
  const versions = shown
    .filter(({ key, value, version }) => compareVersions(version, getVersion(undefined, key, value)) !== 'equal')
    .map(({ key, version }) => [key, version]);
  const conflicts = [...registers].filter(([, candidates]) => candidates.length > 1);
  return {
    ...setShapeRegisters(omitProperties(base, 'versions', 'conflicts'), values, settings),
    ...(versions.length > 0 && { versions: Object.fromEntries(versions) }),
    ...(conflicts.length > 0 && { conflicts: Object.fromEntries(conflicts) }),
  };
}

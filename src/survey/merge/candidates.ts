import type { ConflictCandidate as Candidate } from '../shape.ts';
import { compareVersions, joinVersions, type VersionVector } from '../versions.ts';
import { compareText, isDeepEqual } from './values.ts';

/** Replica of the writes that a merge derives. It is constant, so that equal inputs give equal versions. */
const MERGE_REPLICA = 'merge';

export const advanceVersion = (version: VersionVector): VersionVector =>
  joinVersions(version, { [MERGE_REPLICA]: (version[MERGE_REPLICA] ?? 0) + 1 });

export const joinCandidateVersions = (candidates: readonly Candidate[]): VersionVector =>
  candidates.reduce<VersionVector>((joined, { version }) => joinVersions(joined, version), {});

export const supersedes = (a: Candidate, b: Candidate) => compareVersions(a.version, b.version) === 'newer';

/** A cleared value sorts last, so that a conflict shows a value where there is one. */
function compareCandidates(a: Candidate, b: Candidate): number {
  const order =
    typeof a.value === 'number' && typeof b.value === 'number'
      ? a.value - b.value
      : compareText(JSON.stringify(a.value) ?? '~', JSON.stringify(b.value) ?? '~');
  return order || compareText(a.source ?? '', b.source ?? '');
}

const dropSuperseded = (candidates: readonly Candidate[]) =>
  candidates.filter((candidate) => !candidates.some((other) => supersedes(other, candidate)));

/**
 * The join of a multi-value register: the candidates that no other supersedes, one for each distinct value, in an order
 * that is independent of the input's. More than one result is a conflict.
 */
export function joinCandidates(candidates: readonly Candidate[], isEqual = isDeepEqual): Candidate[] {
  const distinct: Candidate[] = [];
  for (const candidate of dropSuperseded(candidates).sort(compareCandidates)) {
    const index = distinct.findIndex(({ value }) => isEqual(value, candidate.value));
    if (index < 0) distinct.push(candidate);
    else distinct[index] = { ...distinct[index], version: joinCandidateVersions([distinct[index], candidate]) };
  }
  return dropSuperseded(distinct);
}

/** Settles a register on its first candidate, which then supersedes the others. */
export const collapseCandidates = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.slice(0, 1).map((first) => ({ ...first, version: joinCandidateVersions(candidates) }));

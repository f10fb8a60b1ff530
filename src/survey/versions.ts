import { hashValue } from './hash.ts';

/** For each replica that has written a register, the counter of its last write. */
export type VersionVector = Readonly<Record<string, number>>;

/** Version vectors by register key. A register that was never edited has no entry. */
export type Versions = Readonly<Record<string, VersionVector>>;

/**
 * The version of a register that holds `value`. An unedited register has an implicit version derived from its value, so
 * two copies of one import or migration have a common ancestor, and different origins are concurrent.
 */
export function getVersion(versions: Versions | undefined, key: string, value: unknown): VersionVector {
  return versions?.[key] ?? (value === undefined ? {} : { [hashValue(value).toString(36)]: 1 });
}

/** The causal order of `a` relative to `b`. */
export function compareVersions(a: VersionVector, b: VersionVector): 'equal' | 'newer' | 'older' | 'concurrent' {
  const hasUnseenWrite = (version: VersionVector, other: VersionVector) =>
    Object.entries(version).some(([replicaId, counter]) => counter > (other[replicaId] ?? 0));
  if (hasUnseenWrite(a, b)) return hasUnseenWrite(b, a) ? 'concurrent' : 'newer';
  return hasUnseenWrite(b, a) ? 'older' : 'equal';
}

/** The least upper bound. Keys are sorted, so the result is independent of argument order. */
export function joinVersions(a: VersionVector, b: VersionVector): VersionVector {
  const replicaIds = Object.keys({ ...a, ...b }).sort();
  return Object.fromEntries(replicaIds.map((id) => [id, Math.max(a[id] ?? 0, b[id] ?? 0)]));
}

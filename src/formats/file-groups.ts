import { isMacMetadata } from './file-tree.ts';
import type { Format } from './format.ts';
import { findFormat, listSidecarNames } from './registry.ts';

export interface FileGroup {
  readonly format: Format;
  /** The main file, then its sidecars. */
  readonly paths: readonly string[];
}

/** Groups each file of a known format with the sidecars in its directory. `remainder` has the paths in no group. */
export function groupFiles(paths: readonly string[]): { groups: FileGroup[]; remainder: string[] } {
  const candidates = paths.filter((path) => !isMacMetadata(path));
  const pathsByLowerCase = new Map(candidates.map((path) => [path.toLowerCase(), path]));
  const groups = candidates.flatMap((path) => {
    const format = findFormat(path);
    const sidecars = listSidecarNames(path).flatMap((name) => pathsByLowerCase.get(name) ?? []);
    return format ? [{ format, paths: [path, ...sidecars] }] : [];
  });
  const groupedPaths = new Set(groups.flatMap((group) => group.paths));
  return { groups, remainder: candidates.filter((path) => !groupedPaths.has(path)) };
}

import { realpath, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { RooftraceError } from '../../i18n/error.ts';
import { listSidecarPaths } from './sidecars.ts';

/** Equal for two paths to one file, through symbolic links, hard links or a case-insensitive file system. */
async function getFileId(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && `${stats.dev}:${stats.ino}`;
}

function listAncestors(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...listAncestors(dirname(path))];
}

/** Returns a function that throws if a path is one of the inputs or their sidecars, or a file in an input directory. */
export async function createInputCheck(inputPaths: readonly string[]): Promise<(path: string) => Promise<void>> {
  const inputsById = new Map<string | undefined, string>();
  for (const inputPath of inputPaths) {
    const realPath = await realpath(inputPath).catch(() => undefined);
    if (!realPath) continue;
    const sidecarPaths = [...(await listSidecarPaths(realPath)), ...(await listSidecarPaths(inputPath))];
    for (const path of [...sidecarPaths, inputPath]) inputsById.set(await getFileId(path), path);
  }
  return async (path) => {
    const id = await getFileId(path);
    if (!id) return;
    const inputPath = inputsById.get(id);
    if (inputPath) throw new RooftraceError('output.isInput', { path, inputPath });
    for (const ancestor of listAncestors(await realpath(path))) {
      const directory = inputsById.get(await getFileId(ancestor));
      if (directory) throw new RooftraceError('output.isInInputDirectory', { path, directory });
    }
  };
}

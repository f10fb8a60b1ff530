import { constants, existsSync } from 'node:fs';
import { access, readdir, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { hasExtension } from '../../formats/registry.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { FileRef } from '../../platform/files.ts';
import { createInputCheck } from './input-conflicts.ts';
import { findSidecarOwner, listSidecarPaths } from './sidecars.ts';
import { createWriteError, removeLeftovers, runFileTransaction, type Stage } from './transaction.ts';

export interface GuardOptions {
  /** Every file or directory that the command reads. The guard finds their sidecars, and ignores names and URLs. */
  readonly inputs: readonly (FileRef | undefined)[];
  /** Further files that are written with the main one, such as a Shapefile's parts. */
  readonly otherPaths?: readonly string[];
  /** The output is a directory, which must be new or empty. */
  readonly isDirectory?: boolean;
}

type FileContent = Uint8Array | string | Blob;

export interface GuardedOutput {
  /** Writes any number of files, all or none, and deletes the stale sidecars of those that they replace. */
  write<T>(write: (stage: Stage) => Promise<T>): Promise<T>;
  writeFiles(files: Iterable<readonly [path: string, content: FileContent]>): Promise<void>;
  writeFile(content: FileContent): Promise<void>;
}

/** Call before any work: throws if writing `path` would fail or destroy other data. All commands write through it. */
export async function guardOutput(path: string, options: GuardOptions): Promise<GuardedOutput> {
  const checkNotInput = await createInputCheck(options.inputs.filter((input) => typeof input === 'string'));
  const checkPaths = async (paths: readonly string[]) => {
    for (const target of paths) {
      await checkWritable(target, options.isDirectory);
      await checkNotInput(target);
      const ownerPath = await findSidecarOwner(target, paths);
      if (ownerPath) throw new RooftraceError('output.isSidecar', { path: target, ownerPath });
    }
  };
  await checkPaths([path, ...(options.otherPaths ?? [])]);
  await removeLeftovers(path, 'partial');

  const listStaleSidecars = async (paths: string[]) => {
    await checkPaths(paths);
    const writtenPaths = new Set(paths.map((written) => resolve(written)));
    const sidecarPaths = (await Promise.all(paths.map(listSidecarPaths))).flat();
    const stalePaths = new Set<string>();
    for (const sidecarPath of sidecarPaths.filter((sidecar) => !writtenPaths.has(resolve(sidecar)))) {
      if (await findSidecarOwner(sidecarPath, [...paths, ...sidecarPaths])) continue;
      await checkNotInput(sidecarPath);
      stalePaths.add(resolve(sidecarPath));
    }
    return [...stalePaths];
  };
  const write: GuardedOutput['write'] = (writeStaged) => runFileTransaction(writeStaged, listStaleSidecars);
  const writeFiles: GuardedOutput['writeFiles'] = (files) => write((stage) => writeStagedFiles(stage, files));
  return { write, writeFiles, writeFile: (content) => writeFiles([[path, content]]) };
}

export function checkExtension(path: string, ...extensions: string[]): void {
  if (!hasExtension(path, ...extensions)) throw new RooftraceError('output.wrongExtension', { path, extensions });
}

/** For a command's own state, such as a checkpoint, whose path the user did not choose. */
export function writeFileAtomically(path: string, content: FileContent): Promise<void> {
  return runFileTransaction((stage) => writeStagedFiles(stage, [[path, content]]));
}

async function writeStagedFiles(stage: Stage, files: Iterable<readonly [string, FileContent]>): Promise<void> {
  for (const [path, content] of files) {
    await writeFile(stage(path), content instanceof Blob ? content.stream() : content).catch((cause) => {
      throw createWriteError(path, cause);
    });
  }
}

async function checkWritable(path: string, isDirectory = false): Promise<void> {
  const directory = dirname(resolve(path));
  if (!existsSync(directory)) throw new RooftraceError('output.directoryMissing', { path });
  const stats = await stat(path).catch(() => undefined);
  for (const required of stats ? [directory, path] : [directory]) {
    await access(required, constants.W_OK).catch((cause) => {
      throw createWriteError(path, cause);
    });
  }
  if (!stats) return;
  if (!isDirectory && !stats.isFile()) throw new RooftraceError('output.notAFile', { path });
  if (isDirectory && (!stats.isDirectory() || (await readdir(path)).length > 0)) {
    throw new RooftraceError('output.directoryNotEmpty', { path });
  }
}

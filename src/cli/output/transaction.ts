import { chmodSync, lstatSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { getErrorDetail, RooftraceError } from '../../i18n/error.ts';
import { registerExitCleanup } from '../termination.ts';

/** Returns the temporary path at which to create the file or directory that will become `path`. */
export type Stage = (path: string) => string;

const getTemporaryPath = (path: string, kind: 'partial' | 'replaced') => `${path}.${process.pid}.${kind}`;

const removePath = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

const pathExists = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** An output that is a symbolic link stays one, and its target is replaced. */
const resolveTarget = (path: string) =>
  statSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : resolve(path);

export const createWriteError = (path: string, cause: unknown) =>
  new RooftraceError(
    'output.writeFailed',
    { path, detail: getErrorDetail(cause).replace(/, \w+( '.*)?$/s, '') },
    { cause },
  );

/**
 * Runs `write`, then moves everything that it staged into position and deletes the paths that `beforeCommit` returns:
 * all of that, or none. The first staged path is the main file.
 */
export async function runFileTransaction<T>(
  write: (stage: Stage) => Promise<T>,
  beforeCommit?: (stagedPaths: string[]) => Promise<string[]>,
): Promise<T> {
  const targets = new Map<string, string>();
  const discardStaged = () => {
    for (const target of targets.values()) removePath(getTemporaryPath(target, 'partial'));
  };
  using _ = registerExitCleanup(discardStaged);
  try {
    const result = await write((path) => {
      targets.set(path, resolveTarget(path));
      return getTemporaryPath(resolveTarget(path), 'partial');
    });
    commit([...targets.values()], (await beforeCommit?.([...targets.keys()])) ?? []);
    await Promise.all(targets.values().map((target) => removeLeftovers(target, 'replaced')));
    return result;
  } catch (error) {
    discardStaged();
    // Writes that were in flight when another failed can still create files.
    process.once('exit', discardStaged);
    if (!(error instanceof Error && 'syscall' in error) || targets.size === 0) throw error;
    const failedPath = targets.entries().find(([, target]) => error.message.includes(target))?.[0];
    throw createWriteError(failedPath ?? [...targets.keys()][0], error);
  }
}

/** Synchronous, so that no signal listener runs between two renames. */
function commit(targets: readonly string[], stalePaths: readonly string[]): void {
  for (const target of targets) {
    const mode = statSync(target, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined) chmodSync(getTemporaryPath(target, 'partial'), mode);
  }
  // One rename replaces a single file atomically. It cannot replace a directory on Windows.
  const isAtomic = targets.length === 1 && statSync(getTemporaryPath(targets[0], 'partial')).isFile();
  const replacedPaths = isAtomic && stalePaths.length === 0 ? [] : [...targets, ...stalePaths];
  const renames: [from: string, to: string][] = [];
  const rename = (from: string, to: string) => {
    renameSync(from, to);
    renames.push([from, to]);
  };
  try {
    // The main file leaves first and arrives last, so even SIGKILL cannot leave it beside another version's parts.
    for (const path of replacedPaths) if (pathExists(path)) rename(path, getTemporaryPath(path, 'replaced'));
    for (const target of targets.toReversed()) rename(getTemporaryPath(target, 'partial'), target);
  } catch (error) {
    for (const [from, to] of renames.toReversed()) renameSync(to, from);
    throw error;
  }
  for (const path of replacedPaths) removePath(getTemporaryPath(path, 'replaced'));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Deletes the temporary files that killed processes left for `path`, its sidecars and its other layers. */
export async function removeLeftovers(path: string, kind: 'partial' | 'replaced'): Promise<void> {
  const prefix = `${basename(path).replace(/\.[^.]*$/, '')}.`;
  for (const entry of await readdir(dirname(path))) {
    const pid = entry.startsWith(prefix) && new RegExp(`\\.(\\d+)\\.${kind}$`).exec(entry)?.[1];
    if (pid && !isRunning(Number(pid))) await rm(join(dirname(path), entry), { recursive: true, force: true });
  }
}

import { createWriteStream, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { Writable } from 'node:stream';
import { openFile } from '#platform/files';
import { type FileSink, writeZip } from '../formats/file-sink.ts';
import { type FileTree, isMacMetadata, readZipTree } from '../formats/file-tree.ts';
import { RooftraceError } from '../i18n/error.ts';
import { guardOutput } from './output/guard.ts';

/** The files of a directory or a zip. Any other file is a tree of itself. */
export async function readFileTree(path: string): Promise<FileTree> {
  if (!existsSync(path)) throw new RooftraceError('dataset.notFound', { path });
  if (!(await stat(path)).isDirectory())
    return /\.zip$/i.test(path) ? readZipTree(await openFile(path)) : new Map([[basename(path), async () => path]]);
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  const isFile = async (entry: (typeof entries)[number], entryPath: string) =>
    entry.isSymbolicLink() ? (await stat(entryPath).catch(() => undefined))?.isFile() : entry.isFile();
  const files = new Map<string, () => Promise<string>>();
  for (const entry of entries) {
    const entryPath = join(entry.parentPath, entry.name);
    const key = relative(path, entryPath).replaceAll(sep, '/');
    if (!isMacMetadata(key) && (await isFile(entry, entryPath))) files.set(key, async () => entryPath);
  }
  return files;
}

/** Checks `path` before any work. The returned function writes a zip, or else a new directory, all or nothing. */
export async function prepareDatasetOutput(path: string, inputs: readonly (string | undefined)[]) {
  const isZip = /\.zip$/i.test(path);
  const output = await guardOutput(path, { inputs, isDirectory: !isZip });
  return <T>(fill: (sink: FileSink) => Promise<T>): Promise<T> =>
    output.write((stage) =>
      isZip
        ? writeZip(Writable.toWeb(createWriteStream(stage(path))) as WritableStream, fill)
        : fill(createDirectorySink(stage(path))),
    );
}

/** Writes synchronously, which for small files costs a fraction of three round trips through the thread pool. */
function createDirectorySink(root: string): FileSink {
  const createdDirectories = new Set<string>();
  return async (path, content) => {
    // A zip's entry names are the author's, and must not lead out of the output directory.
    if (path.split(/[\\/]/).includes('..')) throw new RooftraceError('dataset.unsafePath', { path });
    const directory = dirname(join(root, path));
    if (!createdDirectories.has(directory)) mkdirSync(directory, { recursive: true });
    createdDirectories.add(directory);
    writeFileSync(join(root, path), content);
  };
}

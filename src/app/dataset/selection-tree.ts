import { type FileTree, isMacMetadata, readZipTree } from '../../formats/file-tree.ts';
import { createBlobSource } from '../../platform/files.ts';

/** `files` are one zip, or a directory's files by their paths. */
export async function createSelectionTree(files: ReadonlyMap<string, File>): Promise<FileTree> {
  const entries = [...files].filter(([path]) => !isMacMetadata(path));
  if (entries.length === 1 && /\.zip$/i.test(entries[0][0])) return readZipTree(createBlobSource(entries[0][1]));
  return new Map(entries.map(([path, file]) => [path, async () => file]));
}

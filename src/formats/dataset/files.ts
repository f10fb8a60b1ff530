import { openFile } from '#platform/files';
import { RooftraceError } from '../../i18n/error.ts';
import { type ByteSource, type FileRef, readText } from '../../platform/files.ts';
import { openRaster } from '../../raster/raster.ts';
import type { Size } from '../../raster/rect.ts';
import type { FileTree } from '../file-tree.ts';

/** A tile's labels are held whole, at several bytes a pixel. This is 8192 × 8192. */
const MAX_TILE_PIXELS = 2 ** 26;

export function getTreeFile(files: FileTree, path: string): Promise<FileRef> {
  const fetchFile = files.get(path);
  if (!fetchFile) throw new Error(`path "${path}" is not in the file tree.`);
  return fetchFile();
}

export const openTreeFile = async (files: FileTree, path: string): Promise<ByteSource> =>
  openFile(await getTreeFile(files, path));

export const readTreeText = async (files: FileTree, path: string) => readText(await openTreeFile(files, path));

export const splitLines = (text: string) =>
  text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);

export function checkTileSize(fileName: string, { width, height }: Size): Size {
  if (width * height <= MAX_TILE_PIXELS) return { width, height };
  throw new RooftraceError('dataset.tileTooLarge', { fileName, width, height, maxSide: Math.sqrt(MAX_TILE_PIXELS) });
}

/** Reads only the header. */
export async function readImageSize(files: FileTree, path: string): Promise<Size> {
  return checkTileSize(path, await openRaster({ files: [await getTreeFile(files, path)], keepsBorder: true }));
}

import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { listSidecarNames } from '../../formats/registry.ts';

const IMAGE_EXTENSION = /\.(g?tiff?|jpe?g|png)$/;
const WORLD_FILE_EXTENSION = /\.(\w{2,4}w|wld)$/;

const getStem = (name: string) => name.replace(/\.[^.]*$/, '');

const listDirectory = (path: string) => readdir(dirname(path)).catch((): string[] => []);

/**
 * Lower-case names of the sidecars that belong to `fileName`, whether they exist or not. An image and a Shapefile of
 * one stem share the name of their .prj, which belongs to the image only if its georeference can depend on it.
 */
function listOwnedNames(fileName: string, directoryEntries: readonly string[]): string[] {
  const name = fileName.toLowerCase();
  const sidecarNames = listSidecarNames(name).map((sidecar) => sidecar.toLowerCase());
  if (!IMAGE_EXTENSION.test(name)) return sidecarNames;
  const entries = new Set(directoryEntries.map((entry) => entry.toLowerCase()));
  const prjName = `${getStem(name)}.prj`;
  const hasWorldFile = sidecarNames.some((sidecar) => WORLD_FILE_EXTENSION.test(sidecar) && entries.has(sidecar));
  const ownsPrj = entries.has(prjName)
    ? hasWorldFile || !entries.has(`${getStem(name)}.shp`)
    : hasWorldFile && !/\.g?tiff?$/.test(name);
  return sidecarNames.filter((sidecar) => ownsPrj || sidecar !== prjName);
}

/** The existing sidecars of a file, which itself need not exist. */
export async function listSidecarPaths(path: string): Promise<string[]> {
  const entries = await listDirectory(path);
  const ownedNames = listOwnedNames(basename(path), entries);
  return entries.filter((entry) => ownedNames.includes(entry.toLowerCase())).map((entry) => join(dirname(path), entry));
}

/** An existing file, other than those in `excludedPaths`, that has `path` as a sidecar. */
export async function findSidecarOwner(path: string, excludedPaths: readonly string[]): Promise<string | undefined> {
  const name = basename(path).toLowerCase();
  const entries = await listDirectory(path);
  const excludedNames = excludedPaths.map((excluded) => basename(excluded));
  const owner = entries
    .filter((entry) => name.startsWith(getStem(entry.toLowerCase())) && !excludedNames.includes(entry))
    .find((entry) => listOwnedNames(entry, entries).includes(name));
  return owner && join(dirname(path), owner);
}

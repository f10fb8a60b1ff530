import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isUrl } from '../platform/files.ts';
import { type ImageRef, listSidecarNames } from '../raster/image-ref.ts';
import type { GeoreferenceOverride } from '../raster/resolve-georeference.ts';

/** An IMAGE argument: a file with its sidecars, a directory of parts, or a URL. */
export async function resolveImageRef(
  path: string,
  { pixelSize, crs, origin, keepBorder }: GeoreferenceOverride & { readonly keepBorder?: boolean } = {},
): Promise<ImageRef> {
  const options = { given: { pixelSize, crs, origin }, keepsBorder: keepBorder };
  // A missing file is reported when it is opened.
  const stats = isUrl(path) ? undefined : await stat(path).catch(() => undefined);
  if (!stats) return { files: [path], ...options };
  if (stats.isDirectory())
    return { files: await listFiles(path, () => true), folder: basename(resolve(path)), ...options };
  const sidecars = Object.values(listSidecarNames(basename(path))).flat();
  return {
    files: [path, ...(await listFiles(dirname(path), (name) => sidecars.includes(name.toLowerCase())))],
    ...options,
  };
}

/** The image of an optional `--image` flag. The image codecs load only if it is given. */
export async function openImageOption(flags: GeoreferenceOverride & { readonly image?: string }) {
  if (flags.image === undefined) return undefined;
  const { openOrthophoto } = await import('../raster/orthophoto.ts');
  return openOrthophoto(await resolveImageRef(flags.image, flags));
}

async function listFiles(directory: string, matchesName: (name: string) => boolean): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory() && matchesName(entry.name))
    .map(({ name }) => join(directory, name));
}

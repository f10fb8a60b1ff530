import { z } from 'zod';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { type ByteSource, readText } from '../../platform/files.ts';
import type { FileTree } from '../file-tree.ts';
import { parseWithSchema } from '../parse.ts';
import { openTreeFile } from './files.ts';
import { getBaseName } from './paths.ts';
import type { TilingOptions } from './tiling/options.ts';

/** No dataset format records a tile's position or pixel size, so this file stands beside the standard ones. */
export const MANIFEST_NAME = 'manifest.json';

const pixelSize = z.number().positive().optional();

const schema = z.object({
  metresPerPixel: pixelSize,
  classes: z.array(z.string()).optional(),
  options: z
    .object({
      size: z.int().min(32).max(4096),
      stride: z.int().min(16).max(8192),
      metresPerPixel: pixelSize,
      emptyFraction: z.number().min(0).max(1),
      augments: z.boolean(),
      hasHomesteads: z.boolean(),
      isLifted: z.boolean(),
      year: z.literal([2007, 2012]),
    })
    .optional(),
  tiles: z
    .array(z.object({ id: z.string(), metresPerPixel: pixelSize }))
    .default([])
    .transform((tiles) => new Map(tiles.map((tile) => [tile.id, tile]))),
});

export type Manifest = z.infer<typeof schema> & { readonly text: string };

function readManifest(file: ByteSource): Promise<Manifest> {
  return wrapErrors('dataset.invalidManifest', { fileName: file.name }, async () => {
    const text = await readText(file);
    return { ...parseWithSchema(schema, JSON.parse(text)), text };
  });
}

export async function findManifest(files: FileTree, root = ''): Promise<Manifest | undefined> {
  const path = files.keys().find((one) => one.startsWith(root) && getBaseName(one) === MANIFEST_NAME);
  return path === undefined ? undefined : readManifest(await openTreeFile(files, path));
}

/** The options that a dataset was cut with. `files` are the dataset's, or its manifest alone. */
export async function readTilingOptions(name: string, files: FileTree): Promise<TilingOptions> {
  const options = (await findManifest(files))?.options;
  if (!options) throw new RooftraceError('dataset.noOptions', { fileName: name });
  return options;
}

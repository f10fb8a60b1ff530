import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { detectLayout } from '../../formats/dataset/layout.ts';
import { openDataset } from '../../formats/dataset/open.ts';
import { createTrainingView, type TrainingView } from '../../formats/dataset/training-view.ts';
import { isMacMetadata } from '../../formats/file-tree.ts';
import { VECTOR_EXTENSIONS } from '../../formats/registry.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { readFileTree } from '../dataset.ts';

const TIFF_EXTENSION = /\.tiff?$/i;

/** One scene or dataset of a DATA argument. */
export type DataSource = { readonly path: string; readonly voc?: TrainingView };

/** Each path is a scene, a directory of scenes, or a dataset's directory or zip. */
export async function openDataSources(paths: readonly string[], classes: readonly string[]): Promise<DataSource[]> {
  const sources: DataSource[] = [];
  for (const path of paths) {
    if (!existsSync(path)) throw new RooftraceError('training.dataMissing', { path });
    const isFile = (await stat(path)).isFile();
    const scenes = isFile
      ? []
      : (await readdir(path)).filter((name) => TIFF_EXTENSION.test(name) && !isMacMetadata(name));
    if (isFile && !/\.zip$/i.test(path)) sources.push({ path });
    else if (scenes.length > 0) sources.push(...scenes.sort().map((name) => ({ path: join(path, name) })));
    else {
      const tree = await readFileTree(path);
      if (!detectLayout([...tree.keys()])) throw new RooftraceError('training.unknownData', { path });
      sources.push({ path, voc: createTrainingView(await openDataset(path, tree), classes) });
    }
  }
  return sources;
}

/** NAME.buildings.geojson beside NAME.tif, or the same in another vector format. */
export function findSidecarLabels(scene: string): string {
  const paths = VECTOR_EXTENSIONS.map((extension) => `${scene.replace(/\.[^.\\/]*$/, '')}.buildings${extension}`);
  return paths.find((path) => existsSync(path)) ?? paths[0];
}

/** The files and directories that DATA arguments are read from, for the output guard and for digests. */
export async function listDataInputs(paths: readonly string[]): Promise<string[]> {
  const sources = await openDataSources(paths, []);
  return sources.flatMap(({ path, voc }) => (voc ? [path] : [path, findSidecarLabels(path)]));
}

export function listSplitTiles({ path, voc }: Required<DataSource>, split: string): string[] {
  const ids = voc.listTileIds(split);
  if (ids.length === 0) throw new RooftraceError('training.emptySplit', { path, split });
  return ids;
}

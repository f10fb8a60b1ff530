import { RooftraceError } from '../../i18n/error.ts';
import { readCocoDataset } from '../coco/read.ts';
import type { FileTree } from '../file-tree.ts';
import { listVocTilePaths } from '../voc/read.ts';
import { readYoloDataset } from '../yolo/read.ts';
import type { Dataset } from './dataset.ts';
import { detectLayout, findVocRoot, pairDirectories } from './layout.ts';
import { findManifest } from './manifest.ts';
import { type MaskDatasetOptions, readMaskDataset } from './mask-dataset.ts';
import { IMAGE_EXTENSION } from './paths.ts';

/** Lists a dataset's classes, tiles and splits. Its labels are read tile by tile, on demand. */
export async function openDataset(
  name: string,
  files: FileTree,
  options: Pick<MaskDatasetOptions, 'scansAllMasks'> = {},
): Promise<Dataset> {
  const paths = [...files.keys()].sort();
  const layout = detectLayout(paths);
  if (!layout) throw new RooftraceError('dataset.unknownLayout', { fileName: name });
  const root = findVocRoot(paths) ?? '';
  const content = await {
    voc: () => readMaskDataset(files, listVocTilePaths(paths, root), { ...options, root }),
    masks: () => readMaskDataset(files, pairDirectories(paths, IMAGE_EXTENSION), options),
    coco: () => readCocoDataset(files),
    yolo: () => readYoloDataset(name, files),
  }[layout]();
  if (content.tiles.length === 0) throw new RooftraceError('dataset.noTiles', { fileName: name });
  return { ...content, name, layout, files, manifest: await findManifest(files, root) };
}

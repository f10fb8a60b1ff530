import type { FileTree } from '../file-tree.ts';
import type { DatasetContent, DatasetTile } from './dataset.ts';
import { readTreeText, splitLines } from './files.ts';
import { createTileIds, findSplitInPath, getBaseName, getStem, IMAGE_EXTENSION, parseSplitName } from './paths.ts';

/** Each split's list file: VOC's, or else `train.txt`, `val_list.txt` and the like, outside the tile directories. */
function findListPaths(paths: readonly string[], root: string): Map<string, string> {
  const textPaths = paths.filter((path) => path.startsWith(root) && path.endsWith('.txt'));
  const segmentation = textPaths.filter((path) => path.startsWith(`${root}ImageSets/Segmentation/`));
  if (segmentation.length > 0) return new Map(segmentation.map((path) => [getStem(path), path]));
  return new Map(
    textPaths.flatMap((path) => {
      const split = parseSplitName(getStem(path).replace(/_list$/, ''));
      return split && !/(^|\/)labels\//.test(path) ? [[split, path] as const] : [];
    }),
  );
}

/** The tiles of some images, with the splits that list files give them, or else those that their directories name. */
export async function listTiles(
  files: FileTree,
  imagePaths: readonly string[],
  root = '',
): Promise<Pick<DatasetContent, 'tiles' | 'missingEntries'>> {
  const tiles = createTileIds(imagePaths).map((id, i) => ({ id, imagePath: imagePaths[i], splits: [] as string[] }));
  const tilesByStem = Map.groupBy(tiles, ({ imagePath }) => getStem(imagePath));
  const findTile = (entry: string) => {
    const path = entry.replaceAll('\\', '/');
    const namesakes =
      tilesByStem.get(getBaseName(path)) ?? tilesByStem.get(getBaseName(path).replace(IMAGE_EXTENSION, ''));
    return namesakes?.find(({ imagePath }) => findSplitInPath(imagePath) === findSplitInPath(path)) ?? namesakes?.[0];
  };

  const missingEntries = new Map<string, string[]>();
  const listPaths = findListPaths([...files.keys()], root);
  for (const [split, listPath] of listPaths) {
    const missing: string[] = [];
    for (const line of splitLines(await readTreeText(files, listPath))) {
      // A line is a name, a path, or an image's path followed by its mask's. Names can contain spaces.
      const imageEntry = /^(.+?\.(?:jpe?g|png))\s/i.exec(line)?.[1] ?? line;
      const tile = findTile(imageEntry);
      if (!tile) missing.push(imageEntry);
      else if (!tile.splits.includes(split)) tile.splits.push(split);
    }
    missingEntries.set(split, missing);
  }
  if (listPaths.size === 0) for (const tile of tiles) tile.splits.push(findSplitInPath(tile.imagePath) ?? 'train');
  return { tiles, missingEntries };
}

/** A tile's splits without `trainval`, which only repeats two others. A tile in no list is `unassigned`. */
export function listPrimarySplits({ splits }: Pick<DatasetTile, 'splits'>): readonly string[] {
  const primary = splits.filter((split) => split !== 'trainval');
  return [primary, splits].find(({ length }) => length > 0) ?? ['unassigned'];
}

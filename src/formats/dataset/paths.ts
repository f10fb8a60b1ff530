export const IMAGE_EXTENSION = /\.(jpe?g|png)$/i;

export const getBaseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export const removeExtension = (path: string) => path.replace(/\.[^./]*$/, '');

export const getStem = (path: string) => removeExtension(getBaseName(path));

export const getExtension = (path: string) => path.slice(removeExtension(path).length);

/** The standard name of the split that a directory or list name states, as `val` for “valid” or “val2017”. */
export function parseSplitName(name: string): string | undefined {
  return /^(trainval|train|val|test)(?:ing|id|idation)?\d*$/i.exec(name)?.[1].toLowerCase();
}

export const findSplitInPath = (path: string) => path.split('/').map(parseSplitName).findLast(Boolean);

/** Each image's stem, or its whole path with underscores where stems repeat. */
export function createTileIds(imagePaths: readonly string[]): string[] {
  const pathsByStem = Map.groupBy(imagePaths, getStem);
  return imagePaths.map((path) => {
    const sameStem = pathsByStem.get(getStem(path)) ?? [];
    if (sameStem.length === 1) return getStem(path);
    const split = findSplitInPath(path);
    const isUniqueInSplit = split && sameStem.every((other) => other === path || findSplitInPath(other) !== split);
    return isUniqueInSplit ? `${split}_${getStem(path)}` : path.replaceAll(/[/.]/g, '_');
  });
}

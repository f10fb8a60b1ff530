import type { MaskTilePaths } from '../dataset/mask-dataset.ts';
import { IMAGE_EXTENSION, removeExtension } from '../dataset/paths.ts';

/** The files of each tile that has both an image and a class mask. `root` ends with a slash, or is empty. */
export function listVocTilePaths(paths: readonly string[], root: string): MaskTilePaths[] {
  /** By name. Of two directories, the later one wins. */
  const indexFiles = (extension: RegExp, ...directories: string[]) =>
    new Map(
      directories.flatMap((directory) => {
        const prefix = `${root}${directory}/`;
        return paths
          .filter((path) => path.startsWith(prefix) && extension.test(path))
          .map((path) => [removeExtension(path.slice(prefix.length)), path] as const);
      }),
    );
  // Older versions of labelme2voc.py put NumPy arrays in the standard directories, and the images beside them.
  const classMasks = indexFiles(IMAGE_EXTENSION, 'SegmentationClassPNG', 'SegmentationClass');
  const objectMasks = indexFiles(IMAGE_EXTENSION, 'SegmentationObjectPNG', 'SegmentationObject');
  const classArrays = indexFiles(/\.npy$/, 'SegmentationClassNpy', 'SegmentationClass');
  const objectArrays = indexFiles(/\.npy$/, 'SegmentationObjectNpy', 'SegmentationObject');
  const annotations = indexFiles(/\.xml$/i, 'Annotations');
  return [...indexFiles(IMAGE_EXTENSION, 'JPEGImages')].flatMap(([name, imagePath]) => {
    const labelPath = classMasks.get(name);
    if (!labelPath) return [];
    return {
      imagePath,
      labelPath,
      objectPath: objectMasks.get(name),
      xmlPath: annotations.get(name),
      classArrayPath: classArrays.get(name),
      objectArrayPath: objectArrays.get(name),
    };
  });
}

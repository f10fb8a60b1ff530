import type { DatasetLayout } from './dataset.ts';
import { IMAGE_EXTENSION, removeExtension } from './paths.ts';

/** An image and the files that label it. */
export interface TilePaths {
  readonly imagePath: string;
  readonly labelPath: string;
}

const VOC_MASK = /^(.*\/|)SegmentationClass(?:PNG)?\/[^/]+$/;
const IMAGE_DIRECTORY = /(^|\/)(?:images?|imgs?|img_dir|JPEGImages)(?=\/)/i;
const LABEL_DIRECTORY = /(^|\/)(?:masks?|labels?|annotations?|ann_dir|gt)(?=\/)/i;
const MASK_SUFFIX = /[_-](mask|label|gt|seg)$/i;
const COCO_FILE = /(^|\/)(?:annotations\/[^/]+|[^/]*(?:instances|annotations|coco)[^/]*)\.json$/i;
/** COCO's other tasks, which share its `annotations` directory. */
const OTHER_COCO_TASK = /(^|\/)(captions|person_keypoints|panoptic|image_info|labels)_[^/]*$/;

/** The directory that holds JPEGImages and SegmentationClass, with its trailing slash. */
export function findVocRoot(paths: readonly string[]): string | undefined {
  return paths.find((path) => VOC_MASK.test(path))?.replace(VOC_MASK, '$1');
}

export const listCocoFiles = (paths: readonly string[]) =>
  paths.filter((path) => COCO_FILE.test(path) && !OTHER_COCO_TASK.test(path));

export const listImagesInDirectories = (paths: readonly string[]) =>
  paths.filter((path) => IMAGE_EXTENSION.test(path) && IMAGE_DIRECTORY.test(path));

/** Pairs `…/images/…/NAME.jpg` with `…/masks/…/NAME.png`, or with whatever label file matches `labelExtension`. */
export function pairDirectories(paths: readonly string[], labelExtension: RegExp): TilePaths[] {
  const getKey = (path: string, directory: RegExp) => removeExtension(path).replace(directory, '$1*');
  const labels = paths.filter((path) => labelExtension.test(path) && LABEL_DIRECTORY.test(path));
  const labelsByKey = new Map([
    ...labels.map((path) => [getKey(path, LABEL_DIRECTORY).replace(MASK_SUFFIX, ''), path] as const),
    ...labels.map((path) => [getKey(path, LABEL_DIRECTORY), path] as const),
  ]);
  return listImagesInDirectories(paths).flatMap((imagePath) => {
    const labelPath = labelsByKey.get(getKey(imagePath, IMAGE_DIRECTORY));
    return labelPath === undefined || labelPath === imagePath ? [] : [{ imagePath, labelPath }];
  });
}

/** Where Ultralytics looks for an image's labels. */
export const getYoloLabelPath = (imagePath: string) =>
  `${removeExtension(imagePath).replace(IMAGE_DIRECTORY, '$1labels')}.txt`;

/** Recognises a dataset by its paths alone. */
export function detectLayout(paths: readonly string[]): DatasetLayout | undefined {
  if (findVocRoot(paths) !== undefined) return 'voc';
  if (pairDirectories(paths, IMAGE_EXTENSION).length > 0) return 'masks';
  if (listCocoFiles(paths).length > 0 && paths.some((path) => IMAGE_EXTENSION.test(path))) return 'coco';
  return pairDirectories(paths, /\.txt$/i).length > 0 ? 'yolo' : undefined;
}

import { formatEnglishCount, formatNumber } from '../numbers.ts';

type FileName = { fileName: string };
type Path = { path: string };
type Count = { count: number };
type Detail = FileName & { detail: string };

const formatTiles = (count: number) => formatEnglishCount(count, 'tile');

export const datasets = {
  'count.tiles': ({ count }: Count) => formatTiles(count),

  'dataset.notFound': ({ path }: Path) => `“${path}” does not exist.`,
  'dataset.unknownLayout': ({ fileName }: FileName) =>
    `“${fileName}” is not a VOC, COCO or YOLO dataset, or a pair of images and masks directories.`,
  'dataset.noTiles': ({ fileName }: FileName) => `“${fileName}” has no JPEG or PNG image with labels of the same name.`,
  'dataset.missingTile': ({ fileName, entry, split }: FileName & { entry: string; split: string }) =>
    `“${fileName}” lists “${entry}” in the split ${split}, but lacks its image or its labels.`,
  'dataset.tileTooLarge': (size: FileName & { width: number; height: number; maxSide: number }) =>
    `“${size.fileName}” is ${formatNumber(size.width)} × ${formatNumber(size.height)} pixels. A dataset’s tile can have the area of ${formatNumber(size.maxSide)} × ${formatNumber(size.maxSide)} at most.`,
  'dataset.invalidMask': ({ fileName }: FileName) => `“${fileName}” is not a complete PNG or JPEG mask.`,
  'dataset.undeclaredColour': ({ fileName, colour }: FileName & { colour: string }) =>
    `“${fileName}” has the colour ${colour}, which labelmap.txt does not declare.`,
  'dataset.sizeMismatch': ({ fileName, otherName }: FileName & { otherName: string }) =>
    `“${fileName}” and “${otherName}” have different sizes.`,
  'dataset.labelSizeMismatch': ({ fileName }: FileName) => `“${fileName}” and its labels have different sizes.`,
  'dataset.noLegend': ({ fileName, classCount }: FileName & { classCount: number }) =>
    `“${fileName}” has ${classCount} classes in its masks, and no labelmap.txt to say which are buildings.`,
  'dataset.noBuildingClass': ({ fileName, classNames }: FileName & { classNames: string }) =>
    `“${fileName}” names no kind of building among its classes (${classNames}).`,
  'dataset.noPixelSize': ({ fileName }: FileName) =>
    `“${fileName}” does not give its ground resolution. End its name with it, as in “village-5cm”.`,
  'dataset.invalidManifest': ({ fileName, detail }: Detail) => `“${fileName}” is not a manifest of tiles: ${detail}`,
  'dataset.noOptions': ({ fileName }: FileName) => `“${fileName}” has no manifest.json that records its options.`,
  'dataset.invalidCoco': ({ fileName, detail }: Detail) => `“${fileName}” is not a COCO annotation file: ${detail}`,
  'dataset.boxesOnly': ({ fileName }: FileName) =>
    `“${fileName}” has bounding boxes without outlines. Export the dataset for segmentation.`,
  'dataset.unknownClass': ({ className, fileName }: FileName & { className: string }) =>
    `“${fileName}” does not define the class “${className}”.`,
  'dataset.invalidYoloRow': ({ fileName, rowNumber }: FileName & { rowNumber: number }) =>
    `Row ${rowNumber} of “${fileName}” is not a known class index followed by three or more points.`,
  'dataset.noYoloNames': ({ fileName }: FileName) => `“${fileName}” has no data.yaml or classes.txt with class names.`,
  'dataset.voidUnsupported': ({ fileName }: FileName) =>
    `The label files of “${fileName}” cannot hold void. Convert the dataset to VOC first.`,
  'dataset.unsafePath': ({ path }: Path) => `The dataset’s file “${path}” lies outside its directory.`,

  'dataset.tooManyClasses': ({ classCount, maxCount }: { classCount: number; maxCount: number }) =>
    `A dataset can have ${maxCount} classes, and these labels have ${classCount}.`,
  'dataset.tooManyTiles': ({ fileName, maxCount }: FileName & { maxCount: number }) =>
    `That would cut “${fileName}” into over ${formatTiles(maxCount)}: use a longer stride.`,
  'dataset.noBuildings': ({ fileName }: FileName) =>
    `No building lies on “${fileName}”, so there are no tiles to export.`,
  'dataset.noReviewedBuildings': ({ fileName }: FileName) =>
    `No building lies on the reviewed ground of “${fileName}”, so there are no tiles to export.`,
  'dataset.labelCount': () =>
    'Give --labels once for each image, in their order, and --area once for each or not at all.',
  'dataset.labelsRequired': ({ path }: Path) =>
    `Without --labels, the input must be one VOC, COCO or YOLO dataset, and “${path}” is not. Pass --labels for an image.`,
  'dataset.tilingFlag': ({ flag }: { flag: string }) =>
    `${flag} applies only with --labels. A dataset keeps its own tiles.`,

  'dataset.noValidationSplit': () =>
    'The labelled ground is too small to set a part aside, so there are no validation tiles.',
  'dataset.entriesSkipped': ({ count, example }: Count & { example: string }) =>
    `Skipped ${formatTiles(count)} that the dataset lists without an image or labels, such as “${example}”.`,
  'dataset.voidDropped': ({ count }: Count) =>
    `This format has no void, which became background in ${formatTiles(count)}.`,
  'dataset.imagesReencoded': ({ count }: Count) => `VOC requires JPEG, so ${formatTiles(count)} changed from PNG.`,
  'dataset.classesUnnamed': ({ count }: Count) =>
    `The masks have ${count} classes and no labelmap.txt, so each class is named after its value.`,
  'dataset.changedOnDisk': ({ count }: Count) =>
    `The label files of ${formatTiles(count)} have changed since you corrected them. Your corrections replace them unless you revert those tiles.`,
};

import type { datasets as english } from '../en/datasets.ts';
import { formatNumber } from '../numbers.ts';

const formatTiles = (count: number) => `${formatNumber(count)} 个切片`;

export const datasets: typeof english = {
  'count.tiles': ({ count }) => formatTiles(count),

  'dataset.notFound': ({ path }) => `“${path}”不存在。`,
  'dataset.unknownLayout': ({ fileName }) =>
    `“${fileName}”不是 VOC、COCO 或 YOLO 数据集，也不是成对的 images 和 masks 目录。`,
  'dataset.noTiles': ({ fileName }) => `“${fileName}”中没有带同名标签的 JPEG 或 PNG 图像。`,
  'dataset.missingTile': ({ fileName, entry, split }) =>
    `“${fileName}”的 ${split} 划分列出了“${entry}”，但缺少其图像或标签。`,
  'dataset.tileTooLarge': ({ fileName, width, height, maxSide }) =>
    `“${fileName}”为 ${formatNumber(width)} × ${formatNumber(height)} 像素，而数据集切片的面积上限为 ${formatNumber(maxSide)} × ${formatNumber(maxSide)}。`,
  'dataset.invalidMask': ({ fileName }) => `“${fileName}”不是完整的 PNG 或 JPEG 掩膜。`,
  'dataset.undeclaredColour': ({ fileName, colour }) => `“${fileName}”含有 labelmap.txt 未声明的颜色 ${colour}。`,
  'dataset.sizeMismatch': ({ fileName, otherName }) => `“${fileName}”与“${otherName}”的尺寸不同。`,
  'dataset.labelSizeMismatch': ({ fileName }) => `“${fileName}”与其标签的尺寸不同。`,
  'dataset.noLegend': ({ fileName, classCount }) =>
    `“${fileName}”的掩膜含有 ${classCount} 个类别，但没有 labelmap.txt 说明哪些是建筑。`,
  'dataset.noBuildingClass': ({ fileName, classNames }) => `“${fileName}”的类别（${classNames}）中没有建筑类别。`,
  'dataset.noPixelSize': ({ fileName }) => `“${fileName}”未给出地面分辨率。请将其写在名称末尾，如“village-5cm”。`,
  'dataset.invalidManifest': ({ fileName, detail }) => `“${fileName}”不是切片清单：${detail}`,
  'dataset.noOptions': ({ fileName }) => `“${fileName}”没有记录导出选项的 manifest.json。`,
  'dataset.invalidCoco': ({ fileName, detail }) => `“${fileName}”不是 COCO 标注文件：${detail}`,
  'dataset.boxesOnly': ({ fileName }) => `“${fileName}”只有外接框而没有轮廓。请按分割任务导出该数据集。`,
  'dataset.unknownClass': ({ className, fileName }) => `“${fileName}”未定义类别“${className}”。`,
  'dataset.invalidYoloRow': ({ fileName, rowNumber }) =>
    `“${fileName}”第 ${rowNumber} 行应为已知的类别序号，后跟至少三个点。`,
  'dataset.noYoloNames': ({ fileName }) => `“${fileName}”没有含类别名称的 data.yaml 或 classes.txt。`,
  'dataset.voidUnsupported': ({ fileName }) => `“${fileName}”的标签文件无法表示忽略区域。请先将数据集转换为 VOC。`,
  'dataset.unsafePath': ({ path }) => `数据集中的文件“${path}”位于其目录之外。`,

  'dataset.tooManyClasses': ({ classCount, maxCount }) =>
    `数据集最多可有 ${maxCount} 个类别，而这些标签有 ${classCount} 个。`,
  'dataset.tooManyTiles': ({ fileName, maxCount }) =>
    `这会把“${fileName}”切成超过 ${formatTiles(maxCount)}：请加大步长。`,
  'dataset.noBuildings': ({ fileName }) => `“${fileName}”上没有建筑，因此没有可导出的切片。`,
  'dataset.noReviewedBuildings': ({ fileName }) => `“${fileName}”的已核查区域内没有建筑，因此没有可导出的切片。`,
  'dataset.labelCount': () => '请按影像顺序为每幅影像各给出一次 --labels；--area 要么每幅各给一次，要么不给。',
  'dataset.labelsRequired': ({ path }) =>
    `没有 --labels 时，输入必须是一个 VOC、COCO 或 YOLO 数据集，而“${path}”不是。影像需要配合 --labels 使用。`,
  'dataset.tilingFlag': ({ flag }) => `${flag} 只能与 --labels 一起使用。数据集保留其原有切片。`,

  'dataset.noValidationSplit': () => '已标注区域太小，无法划出一部分，因此没有验证切片。',
  'dataset.entriesSkipped': ({ count, example }) =>
    `已跳过 ${formatTiles(count)}：数据集列出了它们，但缺少图像或标签，如“${example}”。`,
  'dataset.voidDropped': ({ count }) => `此格式没有忽略区域，${formatTiles(count)}中的忽略区域已变为背景。`,
  'dataset.imagesReencoded': ({ count }) => `VOC 要求 JPEG，因此 ${formatTiles(count)}已由 PNG 转换。`,
  'dataset.classesUnnamed': ({ count }) => `掩膜含有 ${count} 个类别且没有 labelmap.txt，因此各类别按其像素值命名。`,
  'dataset.changedOnDisk': ({ count }) =>
    `${formatTiles(count)}的标签文件在你修正之后发生了变化。除非还原这些切片，否则你的修正将替换它们。`,
};

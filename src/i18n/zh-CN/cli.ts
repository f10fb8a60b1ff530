import type { cli as english } from '../en/cli.ts';

export const cli: typeof english = {
  'output.isInput': ({ path, inputPath }) => `输出“${path}”就是输入文件“${inputPath}”。请另选输出路径。`,
  'output.isInInputDirectory': ({ path, directory }) =>
    `输出“${path}”是输入目录“${directory}”中的文件。请另选输出路径。`,
  'output.isSidecar': ({ path, ownerPath }) => `输出“${path}”同时是“${ownerPath}”的附属文件。请另选输出名称。`,
  'output.duplicatePath': ({ path }) => `两个输出都指定为“${path}”。请指定两个不同的路径。`,
  'output.directoryMissing': ({ path }) => `无法写入“${path}”：其目录不存在。`,
  'output.notAFile': ({ path }) => `输出“${path}”已存在且不是普通文件。请指定文件路径。`,
  'output.directoryNotEmpty': ({ path }) => `输出“${path}”已存在且不是空目录。请指定新路径。`,
  'output.wrongExtension': ({ path, extensions }) => `输出“${path}”的扩展名必须是 ${extensions.join(' 或 ')}。`,
  'output.writeFailed': ({ path, detail }) => `无法写入“${path}”（${detail}）。`,
  'output.geoPackageInUse': ({ path, journalPath }) =>
    `“${path}”带有日志文件“${journalPath}”，说明其他程序正在使用或未正常关闭。请先关闭，或另选输出路径。`,
  'output.geoPackageUnreadable': ({ path, detail }) =>
    `无法列出“${path}”的图层（${detail}）。请删除它，或另选输出路径。`,
  'output.geoPackageHasOtherLayers': ({ path, layerNames }) =>
    `覆盖“${path}”会删除其中的图层 ${layerNames.join('、')}。请另选输出路径。`,

  'batch.nameConflict': ({ path, inputs }) =>
    `“${inputs.join('”和“')}”都会写入“${path}”。请重命名其一，或使用两个输出目录。`,
  'batch.outputNotOurs': ({ path }) =>
    `无法确认“${path}”是最新结果，且它不是 batch 写出的，或之后被修改过。如需重新检测，请先移走或删除它。`,

  'labels.onlySuggestions': ({ path, count }) =>
    `“${path}”中的 ${count} 栋建筑都是未检查的候选建筑。请在应用中核查，或用 --trust-all 将其作为标签。`,
  'labels.noReviewedGround': ({ path, imageName }) =>
    `“${path}”在“${imageName}”上没有已核查区域。请在应用中核查，或使用 --trust-all。`,
  'labels.suggestionsVoid': ({ path, count }) =>
    `“${path}”中有 ${count} 栋未检查的候选建筑。除非使用 --trust-all，否则将被忽略。`,

  'deshadow.noShadows': ({ imageName }) => `“${imageName}”没有明显的阴影，像素保持不变。`,
  'info.tooFewPixels': ({ imageName }) => `“${imageName}”的有效像素太少，无法评估质量。`,
  'compare.referenceMissing': () => '请用 --parcels 或 --earlier 指定参考图层。',
};

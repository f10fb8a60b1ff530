import type { raster as english } from '../en/raster.ts';

export const raster: typeof english = {
  'image.empty': ({ fileName }) => `“${fileName}”是空文件。请重新复制或导出。`,
  'image.isWebPage': ({ fileName }) => `“${fileName}”是网页而不是影像，通常是下载失败所致。请重新下载正射影像。`,
  'image.unknownFormat': ({ fileName }) =>
    `“${fileName}”不是受支持的影像格式。请打开 TIFF、JPEG 或 PNG 格式的正射影像。`,
  'image.truncated': ({ fileName }) => `“${fileName}”不完整，部分影像数据缺失。请重新复制或导出。`,
  'image.corrupt': ({ fileName, detail }) => `“${fileName}”已损坏（${detail}）。请重新复制或导出。`,
  'image.tooLarge': ({ name, width, height, limit }) =>
    `“${name}”为 ${width} × ${height} 像素，超过每边 ${limit} 像素的上限。请分块导出。`,
  'image.jpegOrPngTooLarge': ({ fileName, width, height }) =>
    `“${fileName}”为 ${width} × ${height} 像素，超过 JPEG 或 PNG 的 2.68 亿像素上限。请导出为 GeoTIFF 或分块导出。`,
  'image.crsMissing': ({ fileName }) =>
    `“${fileName}”有坐标，但没有受支持的坐标系。请添加 .prj 文件，或指定坐标系（--crs），或指定像素大小（--pixel-size）以使用独立坐标系。`,
  'image.notGeoreferenced': ({ fileName }) =>
    `“${fileName}”没有地理参考。请添加坐标文件，或指定以米为单位的像素大小（--pixel-size）。`,
  'image.outsideCrs': ({ fileName, crsName }) =>
    `“${fileName}”的坐标与 ${crsName} 不符。请检查坐标系，以及东坐标前是否带有带号。`,
  'image.projectedCrsRequired': ({ fileName, crsName }) =>
    `无法在 ${crsName} 中按像素大小定位“${fileName}”。请指定投影坐标系。`,
  'image.originRequired': ({ fileName, crsName }) =>
    `“${fileName}”没有可按 ${crsName} 解读的坐标。请同时提供左上角坐标。`,

  'tiff.singleBand': ({ fileName, bitsPerSample }) =>
    `“${fileName}”只有一个 ${bitsPerSample} 位数值波段（如高程模型），没有颜色。请改为打开 RGB 正射影像。`,
  'tiff.unsupportedColourSpace': ({ fileName }) => `“${fileName}”不是 RGB 或灰度影像。请导出为 8 位 RGB。`,
  'tiff.unsupportedSampleType': ({ fileName, bitsPerSample }) =>
    `不支持“${fileName}”的 ${bitsPerSample} 位像素类型。请导出为 8 位 RGB。`,
  'tiff.unsupportedCompression': ({ fileName, codec }) =>
    `不支持“${fileName}”使用的 ${codec} 压缩。请用 LZW、Deflate 或 JPEG 压缩导出。`,
  'tiff.blockTooLarge': ({ fileName }) => `“${fileName}”的条带或瓦片超过单个 1 GB 的上限。请用较小的瓦片重新导出。`,

  'sidecar.corrupt': ({ fileName, detail }) => `“${fileName}”已损坏（${detail}）。请重新导出，或不带该文件打开影像。`,
  'sidecar.tooLarge': ({ fileName }) => `“${fileName}”超过附属文件 16 MB 的上限。请不带该文件打开影像。`,
  'sidecar.invalidNumber': ({ fileName, token }) =>
    `“${fileName}”的变换参数“${token}”不是数字。请重新导出，或不带该文件打开影像。`,
  'sidecar.invalidTransform': ({ fileName }) =>
    `“${fileName}”应包含六个变换参数，且像素大小不为零。请重新导出，或不带该文件打开影像。`,
  'sidecar.unsupportedCrs': ({ fileName }) =>
    `不支持“${fileName}”中的坐标系。请不带该文件打开影像，并输入 EPSG 代码或 PROJ 字符串。`,

  'mosaic.noImages': ({ name }) => `“${name}”中没有 TIFF、JPEG 或 PNG。请选择存放正射影像分块的文件夹。`,
  'mosaic.tooManyParts': ({ name, count, limit }) =>
    `“${name}”有 ${count} 个分块，超过 ${limit} 个的上限。请用更大的分块导出。`,
  'mosaic.tooLarge': ({ name, width, height, limit }) =>
    `“${name}”范围为 ${width} × ${height} 像素，超过每边 ${limit} 像素的上限。请只打开相邻的分块。`,
  'mosaic.partNotGeoreferenced': ({ fileName }) =>
    `“${fileName}”没有地理参考，无法与其他分块拼接。请添加坐标文件，或单独打开。`,
  'mosaic.crsMismatch': ({ fileName, crsName, otherFileName, otherCrsName }) =>
    `“${fileName}”的坐标系是 ${crsName}，而“${otherFileName}”是 ${otherCrsName}。请打开坐标系相同的分块。`,

  'earlierImage.notGeoreferenced': ({ fileName }) => `“${fileName}”没有地理参考，无法叠加到此影像上。`,
  'earlierImage.disjoint': ({ fileName }) => `“${fileName}”与此影像不是同一区域。`,
};

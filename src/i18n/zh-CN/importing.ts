import type { importing as english } from '../en/importing.ts';
import { formatNumber } from '../numbers.ts';

export const importing: typeof english = {
  'import.nothingToOpen': ({ fileName }) => `Rooftrace 在“${fileName}”中没有找到影像、图层、表格、项目或模型。`,
  'import.orphanSidecar': ({ fileName }) => `“${fileName}”是描述影像或图层的附属文件。请与相应文件一起选择。`,
  'import.unknownLayer': ({ fileName, layerNames, availableNames }) =>
    `“${fileName}”没有图层“${layerNames}”。它的面图层有：${availableNames}。`,
  'import.ambiguousLayer': ({ fileName, availableNames }) =>
    `“${fileName}”有多个面图层：${availableNames}。请选择要读取的图层（--layer）。`,
  'import.selectedLayer': ({ fileName, layerName, availableNames }) =>
    `已根据名称选择“${fileName}”的图层“${layerName}”（--layer）。它的面图层有：${availableNames}。`,
  'import.unknownField': ({ fileName, fieldName, availableNames }) =>
    `“${fileName}”没有“${fieldName}”列。它的列有：${availableNames}。`,
  'import.unknownClasses': ({ fileName, availableNames }) =>
    `“${fileName}”不含所选的任何类别。它的类别有：${availableNames}。`,
  'import.omittedClasses': ({ fileName, keptNames, omittedNames }) =>
    `“${fileName}”中作为建筑的类别：${keptNames}。已略去：${omittedNames}（--input-classes）。`,
  'import.noBuildingClass': ({ fileName, availableNames }) =>
    `“${fileName}”中没有名称表示建筑的类别。请从中选择：${availableNames}（--input-classes）。`,
  'import.noFeatures': ({ fileName }) => `“${fileName}”没有要素。`,
  'import.noPolygons': ({ fileName, featureCount }) =>
    `“${fileName}”的 ${formatNumber(featureCount)} 个要素中没有具有面积的多边形。点和线不会被读取。`,
  'import.unsupportedTable': ({ fileName, extensions }) =>
    `“${fileName}”不是 Rooftrace 能读取的表格格式：${extensions}。`,
  'import.tooManyRows': ({ fileName, maxRowCount }) => `“${fileName}”超过 ${formatNumber(maxRowCount)} 行点位的上限。`,
  'import.noPointOnImage': ({ fileName, crsName }) =>
    `无论按 ${crsName} 还是经纬度读取，“${fileName}”都没有落在影像上的点。请选择它的列（--point-columns）和坐标系（--vector-crs）。`,
  'import.guessedColumns': ({ fileName, columns }) =>
    `“${fileName}”的东坐标和北坐标取自 ${columns} 列（--point-columns）。`,
  'import.ambiguousColumns': ({ fileName, first, second }) =>
    `“${fileName}”的东坐标和北坐标可能是 ${first} 列，也可能是 ${second} 列。请选择（--point-columns）。`,
  'import.skippedRows': ({ fileName, count, rowNumbers }) =>
    `已略去“${fileName}”中 ${formatNumber(count)} 个无法读取或远离影像的点。行号：${rowNumbers}。`,
  'import.pixelSizeRequired': () => '请给出像素大小。',
  'import.directoryAmongFiles': () => '请单独拖入一个文件夹，或只拖入文件。',
};

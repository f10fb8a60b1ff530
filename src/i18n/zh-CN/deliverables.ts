import type { deliverables as english } from '../en/deliverables.ts';
import { formatNumber } from '../numbers.ts';
import { translateDefaultName } from './default-names.ts';

export const deliverables: typeof english = {
  'source.empty': () => '没有可输出的建筑或宅基地。',
  'source.unknownField': ({ fileName, field, fieldNames }) =>
    `“${fileName}”没有字段“${field}”。现有字段：${fieldNames.join('、')}。`,

  'compare.distantParcels': ({ layerName }) =>
    `“${layerName}”在这些建筑附近没有宗地。它可能属于别的村庄，或使用了其他坐标系。`,

  'export.maskNeedsImage': ({ fileName }) => `“${fileName}”是掩膜，需要影像的格网：请加上 --image。`,
  'export.maskHasImageCrs': ({ fileName }) => `“${fileName}”是掩膜，只能使用影像的坐标系。`,
  'export.maskValues': ({ classNames }) =>
    `掩膜像元值：${classNames.map((name, index) => `${index + 1} 为${translateDefaultName(name)}`).join('，')}。`,

  'grid.substituted': ({ crsName, gridName }) => `${crsName} 不是以实际米数计量的格网，因此坐标采用 ${gridName}。`,
  'grid.notTrueToScale': ({ crsName }) =>
    `${crsName} 在此处不是比例真实、上方为北的格网。请选择当地的高斯-克吕格或 UTM 分带。`,

  'workbook.invalid': ({ fileName, detail }) => `“${fileName}”不是有效的 Excel 工作簿（${detail}）。`,
  'workbook.unknownSheet': ({ fileName, sheetName, sheetNames }) =>
    `“${fileName}”没有工作表“${sheetName}”。现有工作表：${sheetNames.join('、')}。`,
  'register.unsupportedFormat': ({ fileName }) => `无法读取表格“${fileName}”。请另存为 .xlsx 或 .csv。`,
  'register.noHeader': ({ fileName }) => `在“${fileName}”的开头找不到表头。`,
  'register.noRecords': ({ fileName }) => `“${fileName}”的表头之下没有数据。`,
  'register.otherSheets': ({ fileName, sheetName, otherSheetNames }) =>
    `已读取“${fileName}”的工作表“${sheetName}”。其他工作表：${otherSheetNames.join('、')}。`,
  'register.truncatedNumber': ({ fileName, row, column }) =>
    `“${fileName}”第 ${row} 行的“${column}”已被电子表格舍入，因此留空。请把该列设为文本格式后重新输入。`,

  'summary.map': () => '建筑分布图',
  'summary.scaleBar': ({ metres }) => `${metres} 米，上方为北`,
  'summary.count': () => '数量',
  'summary.area': () => '面积（m²）',
  'summary.areaMu': () => '面积（亩）',
  'summary.meanArea': () => '平均（m²）',
  'summary.allBuildings': () => '全部建筑',
  'summary.class': ({ name }) => `类别：${name}`,
  'summary.homesteads': () => '宅基地',
  'summary.roofNote': () => '面积均为实地面积。建筑按屋顶轮廓（含房檐）计算，不是权属界线。',
  'summary.footprintNote': () => '面积均为实地面积。已做房檐改正的建筑按占地轮廓计算，其余按屋顶轮廓计算。',
  'summary.unchecked': ({ count }) => `其中 ${formatNumber(count)} 栋建筑由模型提取，尚未经人工检查。`,
  'summary.histogram': () => '建筑面积分布（m²）',
};

import type { sheets as english } from '../en/sheets.ts';

/** The abbreviations on plans of the registry's structure types, by their codes and names. */
const STRUCTURE_ABBREVIATIONS = new Map(
  [
    ['钢', '1', '钢结构'],
    ['钢混', '2', '钢和钢筋混凝土'],
    ['砼', '3', '钢筋混凝土'],
    ['混', '4', '混合'],
    ['砖', '5', '砖木'],
    ['其他', '6'],
  ].flatMap(([abbreviation, ...keys]) => keys.map((key) => [key, abbreviation])),
);

export const sheets: typeof english = {
  'sheet.tooMany': ({ count, limit }) => `将生成 ${count} 张图表，超过单个文档 ${limit} 张的上限。请分片区输出。`,
  'sheet.parcelPlan': () => '宗地图',
  'sheet.parcel': () => '宗地编号',
  'sheet.number': () => '编号',
  'sheet.mapNumber': () => '图号',
  'sheet.owner': () => '权利人',
  'sheet.idNumber': () => '证件号码',
  'sheet.village': () => '所在村',
  'sheet.address': () => '坐落',
  'sheet.area': () => '宗地面积',
  'sheet.areaWithMu': ({ area, mu }) => `${area.toFixed(2)} m²（${mu.toFixed(4)} 亩）`,
  'sheet.builtArea': () => '建筑占地面积',
  'sheet.structure': () => '结构',
  'sheet.storeys': () => '层数',
  'sheet.notes': () => '备注',
  'sheet.north': () => '北至',
  'sheet.east': () => '东至',
  'sheet.south': () => '南至',
  'sheet.west': () => '西至',
  'sheet.buildingLabel': ({ structure, storeys }) => {
    if (!structure) return storeys && `${storeys}层`;
    return (
      (STRUCTURE_ABBREVIATIONS.get(structure.replace(/(?<=..)结构$/, '')) ?? structure) +
      (storeys === '1' ? '' : storeys)
    );
  },
  'sheet.grid': ({ gridName }) => `坐标系：${gridName}`,
  'sheet.gridName': () => '坐标系',
  'sheet.roofOutlines': () => '建筑轮廓未做房檐改正',
  'sheet.unchecked': () => '含未经人工检查的轮廓',
  'sheet.signatures': () => '制图者 __________  审核者 __________  日期 __________',
  'sheet.cornerTable': ({ parcel }) => `界址点成果表（宗地 ${parcel}）`,
  'sheet.corner': () => '点号',
  'sheet.northing': () => 'X（北）',
  'sheet.easting': () => 'Y（东）',
  'sheet.sideLength': () => '边长（m）',
  'sheet.fieldMap': ({ title, number, count }) => `${title} 外业调查底图（${number}/${count}）`,
  'sheet.fieldMapIndex': ({ title }) => `${title} 外业调查底图接图表`,
  'sheet.noticeMap': ({ title, number, count }) =>
    `${title} 宅基地调查公示图${count > 1 ? `（${number}/${count}）` : ''}`,
  'sheet.noticeList': ({ title }) => `${title} 宅基地调查公示表`,

  'accuracy.title': ({ title }) => `${title} 精度检测报告`,
  'accuracy.point': () => '检查点',
  'accuracy.rmse': () => '中误差',
  'accuracy.coincident': () => '与角点重合，不参与统计',
  'accuracy.unmatched': () => '附近没有角点，不参与统计',
  'accuracy.noPoints': () => '精度检测报告需要 GNSS 检查点。请先添加测点表。',
  'accuracy.noneMeasured': () => '没有既靠近角点又独立于角点的检查点，无法计算中误差。',
  'accuracy.result': ({ measuredCount, pointCount, rmse, maxError }) =>
    `${pointCount} 个检查点中有 ${measuredCount} 个参与统计，点位中误差 ${rmse.toFixed(3)} m，最大误差 ${maxError.toFixed(3)} m。`,
  'accuracy.method': ({ gridName, searchRadius }) =>
    `坐标系：${gridName}。较差为 ${searchRadius} m 内最近的角点减去检查点，中误差 = √(ΣΔ² / n)。距角点不足 1 mm 的测点视为绘图时已采用。`,
};

import type { checks as english } from '../en/checks.ts';
import { formatNumber } from '../numbers.ts';
import { translateDefaultName } from './default-names.ts';

const NOUNS = { buildings: '建筑', homesteads: '宅基地' };
const formatField = (field: string) => (field === 'id' ? '编号' : translateDefaultName(field));
const formatArea = (area: number) => `${formatNumber(area, 2)} m²`;

export const checks: typeof english = {
  'check.overlap': ({ layer, first, second, area }) =>
    `${NOUNS[layer]} ${first} 与 ${second} 重叠 ${formatArea(area)}。`,
  'check.gap': ({ first, second, area }) => `宅基地 ${first} 与 ${second} 之间有 ${formatArea(area)} 的缝隙。`,
  'check.sliver': ({ layer, number }) => `${NOUNS[layer]} ${number} 是狭长或微小的碎图斑。`,
  'check.boundaryThroughRoof': ({ building, homestead, area }) =>
    `宅基地 ${homestead} 的界线穿过建筑 ${building}，有 ${formatArea(area)} 在界外。`,
  'check.noHomestead': ({ number }) => `建筑 ${number} 不在任何宅基地内。`,
  'check.missingValue': ({ layer, number, field }) => `${NOUNS[layer]} ${number} 缺少“${formatField(field)}”。`,
  'check.duplicateValue': ({ layer, numbers, field }) =>
    `${NOUNS[layer]} ${numbers.join('、')} 的“${formatField(field)}”重复。`,
  'check.overPermit': ({ layer, number, area, permittedArea }) =>
    `${NOUNS[layer]} ${number} 面积为 ${formatArea(area)}，超过批准的 ${formatArea(permittedArea)}。`,
  'check.invalidPermit': ({ layer, number, text }) =>
    `${NOUNS[layer]} ${number} 的批准面积“${text}”不是以平方米计的数字。`,
  'check.conflict': ({ layer, number }) => `${NOUNS[layer]} ${number} 有未解决的合并冲突。`,
  'check.unchecked': ({ layer, number }) => `${NOUNS[layer]} ${number} 是尚未检查的候选。`,
  'fix.trim': ({ layer, number }) => `裁去${NOUNS[layer]} ${number} 的重叠部分`,
  'fix.extend': ({ layer, number }) => `扩展${NOUNS[layer]} ${number}`,
  'fix.delete': () => '删除碎图斑',
  'fix.createHomestead': () => '为它生成宅基地',
  'fix.accept': () => '确认该候选',
  'check.issueColumn': () => '问题',
  'check.waiverColumn': () => '豁免理由',
};

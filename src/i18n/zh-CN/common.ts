import type { common as english } from '../en/common.ts';
import { formatNumber } from '../numbers.ts';

export const common: typeof english = {
  'error.unexpected': ({ detail }) => `发生意外错误：${detail}`,

  'count.buildings': ({ count }) => `${formatNumber(count)} 栋建筑`,
  'count.homesteads': ({ count }) => `${formatNumber(count)} 宗宅基地`,
  'count.points': ({ count }) => `${formatNumber(count)} 个测点`,
  'count.polygons': ({ count }) => `${formatNumber(count)} 个多边形`,
  'count.suggestions': ({ count }) => `${formatNumber(count)} 栋候选建筑`,
  'count.suspectedCases': ({ count }) => `${formatNumber(count)} 处疑似问题`,
  'count.validationTiles': ({ count }) => `${formatNumber(count)} 张验证切片`,

  'name.building': () => '建筑',
  'name.under construction': () => '在建',
  'name.owner': () => '户主',
  'name.use': () => '用途',
  'name.storeys': () => '层数',
  'name.note': () => '备注',

  'status.suggested': () => '候选',
  'status.accepted': () => '已确认',
  'status.rejected': () => '已删除',
};

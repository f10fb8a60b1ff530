import type { geo as english } from '../en/geo.ts';

export const geo: typeof english = {
  'crs.unsupported': ({ text }) => `不支持坐标系“${text}”。请输入 EPSG 代码（如 EPSG:4542）或 PROJ 字符串。`,
  'crs.invalidDatumShift': () =>
    '基准转换参数应为三个或七个数：dx、dy、dz（米），然后是 rx、ry、rz（角秒）和尺度（ppm）。',
  'crs.localGrid': ({ crsName }) => `独立坐标系未与地球关联，无法与 ${crsName} 相互转换。`,
  'crs.datumShiftRequired': ({ from, to, local }) =>
    `${from} 与 ${to} 的大地基准不同，转换参数因地而异。请提供从 ${local} 到 WGS 84 的基准转换参数。`,
  'crs.twoLocalDatums': ({ from, to }) =>
    `${from} 与 ${to} 的大地基准不同，且都不是 WGS 84。请先用前者的转换参数转到 EPSG:4326，再用后者的转换参数转出。`,

  'name.Local grid': () => '独立坐标系',
  'name.User-defined CRS': () => '自定义坐标系',
};

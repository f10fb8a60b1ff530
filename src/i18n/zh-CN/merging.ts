import type { merging as english } from '../en/merging.ts';
import { formatNumber } from '../numbers.ts';

export const merging: typeof english = {
  'merge.outputExtension': ({ path }) => `--output “${path}”的扩展名必须是 .rooftrace。`,
  'merge.otherImage': ({ fileName, imageName }) => `“${fileName}”基于另一幅影像“${imageName}”，其已核查区域未被合并。`,
  'merge.differs.class': ({ name }) => `各文件对类别“${name}”的修改不同，已保留其中一个版本。`,
  'merge.differs.field': ({ name }) => `各文件对字段“${name}”定义的修改不同，已保留其中一个版本及全部取值。`,
  'merge.differs.setting': ({ name }) => `各文件的设置 ${name} 不同，已保留其中一个值。`,
  'merge.flag.attributes': () => '此前的合并发现该对象在两个文件中的属性不同。请核对后确认。',
  'merge.flag.class': ({ name }) => `此前的合并发现该对象在另一文件中的类别为“${name}”。`,
  'merge.flag.deleted': () => '此前的合并发现该对象在其中一个文件中已删除。请确认或删除。',
  'merge.flag.overlap': () => '此前的合并使该对象与另一对象重叠。请确认正确的一个。',
  'merge.openConflicts': ({ count }) =>
    `${formatNumber(count)} 个对象存在未解决的合并冲突。在应用中解决之前，每处冲突只统计和导出其中一方。`,
};

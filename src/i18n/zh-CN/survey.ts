import type { survey as english } from '../en/survey.ts';

export const survey: typeof english = {
  'status.deleted': () => '已删除',
  'survey.tooManyClasses': ({ limit }) => `一项调查最多可有 ${limit} 个类别。`,
  'survey.emptyName': () => '名称不能为空。',
  'survey.duplicateName': ({ name }) => `名称“${name}”为保留名称或已被使用。`,
  'survey.unknownClass': ({ name }) => `调查中没有类别“${name}”。`,
  'survey.invalidNumber': ({ limit }) => `编号须为 1 至 ${limit} 的整数。`,
  'survey.duplicateNumber': ({ number }) => `将有两个图形使用编号 ${number}。`,
  'survey.patternWithoutCounter': ({ pattern }) => `格式“${pattern}”中缺少表示流水号的 #。`,
  'survey.patternValueMissing': ({ name, number }) => `编号 ${number} 没有填写了 {${name}} 的宅基地。`,
  'table.pasteTooLarge': ({ rowCount, columnCount }) =>
    `粘贴的 ${rowCount} 行 × ${columnCount} 列超出了当前单元格右下方的范围，未作任何更改。`,

  'name.ZDDM': () => '宗地代码',
  'name.BDCDYH': () => '不动产单元号',
  'name.QLRMC': () => '权利人',
  'name.ZJHM': () => '证件号码',
  'name.ZL': () => '坐落',
  'name.PZMJ': () => '批准面积',
  'name.ZRZH': () => '自然幢号',
  'name.FWJG': () => '房屋结构',
  'name.ZCS': () => '总层数',

  'field.layerHasValues': ({ fieldName }) => `字段 ${fieldName} 在另一图层上已有值，请先在表格中清除。`,
  'field.invalid.text': ({ fieldName, text }) => `“${text}”不是字段 ${fieldName} 的有效值。`,
  'field.invalid.integer': ({ fieldName, text }) => `字段 ${fieldName} 须为整数，“${text}”不是整数。`,
  'field.invalid.decimal': ({ fieldName, text }) => `字段 ${fieldName} 须为数字，“${text}”不是数字。`,
  'field.invalid.date': ({ fieldName, text }) => `字段 ${fieldName} 须为 YYYY-MM-DD 格式的日期，“${text}”不符合。`,
  'field.invalid.choice': ({ fieldName, text }) => `“${text}”不在字段 ${fieldName} 的选项中。`,

  'geometry.regionTooLarge': ({ width, height }) =>
    `掩膜中的一个区域跨 ${width} × ${height} 像素，超过了 2²⁸ 像素的上限。`,

  'project.tooLarge': ({ fileName, limitMb }) => `“${fileName}”超过了项目文件 ${limitMb} MB 的上限。`,
  'project.wrongFormat': ({ fileName }) => `“${fileName}”不是 Rooftrace 项目。`,
  'project.newerVersion': ({ fileName }) => `“${fileName}”来自更新版本的 Rooftrace，请更新后再打开。`,
  'project.damaged': ({ fileName, detail }) => `“${fileName}”已损坏，未作任何更改（${detail}）。`,
  'project.otherGround': ({ savedImage, openImage }) => `此项目属于“${savedImage}”，与“${openImage}”没有重叠。`,
};

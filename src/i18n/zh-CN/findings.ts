import type { findings as english } from '../en/findings.ts';

export const findings: typeof english = {
  'findings.invalidPermit': ({ parcel, field, text }) =>
    `宗地 ${parcel} 的“${field}”为“${text}”，不是以平方米计的数值。请更正，或选择其他字段。`,

  'finding.noParcel': () => '疑似不在任何宗地内',
  'finding.acrossBoundary': () => '疑似越界',
  'finding.overPermit': () => '疑似超出批准面积',
  'finding.new': () => '疑似新建',
  'finding.demolished': () => '疑似拆除',
  'finding.extended': () => '疑似扩建',
  'finding.reduced': () => '疑似缩减',
  'finding.rebuilt': () => '疑似移位重建',
};

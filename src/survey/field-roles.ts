import type { Feature } from './shape.ts';

/** The field names by which deliverables recognise a value: English, registry abbreviations and Chinese headings. */
const ROLE_PATTERNS = {
  owner: /^(owner|ownername|holder|householder|qlrmc|qlrxm|qlr|xm|(户主|权利人|使用权人)(姓名|名称)?|姓名)$/,
  code: /^(code|parcelcode|zddm|宗地(代码|编码|编号|号))$/,
  idNumber: /^(idnumber|idcard|nationalid|zjh|zjhm|sfzh?|.*(身份证|证件号|身份号码).*)$/,
  address: /^(address|zl|坐落|地址|住址)$/,
  landUse: /^(use|landuse|yt|用途|地类)$/,
  permittedArea: /^(permit(ted)?(area)?(m2)?|approved(area)?(m2)?|pzmj|批准(用地)?面积)$/,
  structure: /^(structure|fwjg|(房屋)?结构)$/,
  storeys: /^(storeys|stories|floors|zcs|总?层数)$/,
  north: /^(north|zdszb|(宗地)?四至北|北至)$/,
  east: /^(east|zdszd|(宗地)?四至东|东至)$/,
  south: /^(south|zdszn|(宗地)?四至南|南至)$/,
  west: /^(west|zdszx|(宗地)?四至西|西至)$/,
};

export type FieldRole = keyof typeof ROLE_PATTERNS;

const ROLES = Object.keys(ROLE_PATTERNS) as FieldRole[];
const rolesByName = new Map<string, FieldRole | undefined>();

/** Ignores case, separators and a unit in parentheses. */
export function getFieldRole(fieldName: string): FieldRole | undefined {
  return rolesByName.getOrInsertComputed(fieldName, () => {
    const name = fieldName
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\(.*\)|[\s_-]/g, '');
    return ROLES.find((role) => ROLE_PATTERNS[role].test(name));
  });
}

export const findRoleField = (fieldNames: readonly string[], role: FieldRole) =>
  fieldNames.find((name) => getFieldRole(name) === role);

/** The first non-empty value among the feature's fields with that role, or an empty string. */
export function getRoleValue({ attributes }: Pick<Feature, 'attributes'>, role: FieldRole): string {
  for (const name in attributes) {
    const value = getFieldRole(name) === role ? String(attributes[name]).trim() : '';
    if (value) return value;
  }
  return '';
}

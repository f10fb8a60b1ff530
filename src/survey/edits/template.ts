import type { Edit } from '../edit.ts';
import { createDefinitionId, type Field } from '../fields.ts';
import { LAYER_NAMES } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { updateFields } from './schema.ts';

const defineField = (name: string, type: Field['type'], layer: Field['layers'][number], choices?: string[]): Field => ({
  id: name,
  name,
  type,
  layers: [layer],
  ...(choices && { choices }),
});

/** The column names that Chinese homestead registries (房地一体) commonly use. */
const CHINESE_FIELDS: readonly Field[] = [
  { id: 'owner', name: 'QLRMC', type: 'text', layers: LAYER_NAMES },
  { id: 'storeys', name: 'ZCS', type: 'integer', layers: ['buildings'] },
  defineField('ZDDM', 'text', 'homesteads'),
  defineField('BDCDYH', 'text', 'homesteads'),
  defineField('ZJHM', 'text', 'homesteads'),
  defineField('ZL', 'text', 'homesteads'),
  defineField('PZMJ', 'decimal', 'homesteads'),
  defineField('ZRZH', 'text', 'buildings'),
  defineField('FWJG', 'choice', 'buildings', ['钢', '钢和钢筋混凝土', '钢筋混凝土', '混合', '砖木', '其他']),
];

/** Adds the template's missing fields. The default owner and storeys fields are renamed, and keep their values. */
export function applyChineseTemplate(survey: Survey): Edit {
  const { fields } = survey.settings;
  const missing = CHINESE_FIELDS.filter(({ name }) => !fields.some((field) => field.name.toUpperCase() === name));
  const renamed = fields.flatMap((field) => {
    const name = missing.find(({ id }) => id === field.id)?.name;
    return name === undefined ? [] : [{ ...field, name }];
  });
  const added = missing
    .filter(({ name }) => !renamed.some((field) => field.name === name))
    .map((field) => ({ ...field, id: createDefinitionId(fields, field.id) }));
  const { put, settings } = updateFields(survey, renamed);
  return { put, settings: { fields: [...(settings?.fields ?? fields), ...added] } };
}

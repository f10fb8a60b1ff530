import { Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import { SHEET_KINDS } from '../../deliverables/sheets/sheet-options.ts';
import type { Language } from '../../i18n/catalog.ts';
import { setExportEncoding, useExportSlice } from '../export/export-slice.ts';
import { language, t } from '../language/translate.ts';
import { getFileStem } from '../ui/files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { setVillageTitle, updateDeliverSettings, useDeliverSlice } from './deliver-slice.ts';

const FIELD_MAP_SCALES = [200, 500, 1000, 2000].map((scale) => ({ value: String(scale), label: `1:${scale}` }));

const LANGUAGE_NAMES = [
  { value: 'en', label: 'English' },
  { value: 'zh-CN', label: '简体中文' },
];

/** The settings that the chosen products use. */
export function ProductOptions({
  workspace: { image, imageId },
  products,
}: {
  workspace: Workspace;
  products: readonly string[];
}) {
  const { titleByImageId, sheetLanguage = language, fieldMapScale, hasBasemap } = useDeliverSlice();
  const encoding = useExportSlice((state) => state.encoding);
  return (
    <>
      <Group gap="xs" align="end" grow preventGrowOverflow={false}>
        <TextInput
          size="xs"
          label={t`Village name`}
          placeholder={getFileStem(image.name)}
          value={titleByImageId[imageId] ?? ''}
          onChange={({ currentTarget }) => setVillageTitle(imageId, currentTarget.value)}
        />
        <NativeSelect
          size="xs"
          label={t`Language of documents`}
          data={LANGUAGE_NAMES}
          value={sheetLanguage}
          onChange={({ currentTarget }) => updateDeliverSettings({ sheetLanguage: currentTarget.value as Language })}
        />
        {products.includes('field-maps') && (
          <NativeSelect
            size="xs"
            label={t`Field map scale`}
            data={FIELD_MAP_SCALES}
            value={fieldMapScale}
            onChange={({ currentTarget }) => updateDeliverSettings({ fieldMapScale: Number(currentTarget.value) })}
          />
        )}
        {products.includes('Shapefile') && (
          <NativeSelect
            size="xs"
            label={t`Text in Shapefiles`}
            data={[
              { value: 'utf-8', label: 'UTF-8' },
              { value: 'gbk', label: t`GBK, for older Chinese software` },
            ]}
            value={encoding}
            onChange={({ currentTarget }) => setExportEncoding(currentTarget.value as typeof encoding)}
          />
        )}
      </Group>
      {SHEET_KINDS.some((kind) => products.includes(kind)) && (
        <Checkbox
          size="xs"
          label={t`Print the orthophoto under the maps`}
          checked={hasBasemap}
          onChange={({ currentTarget }) => updateDeliverSettings({ hasBasemap: currentTarget.checked })}
        />
      )}
    </>
  );
}

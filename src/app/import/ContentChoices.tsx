import { Group, Input, MultiSelect, NativeSelect, SegmentedControl } from '@mantine/core';
import { IMPORT_ROLES, type ImportChoices, type ImportRole } from '../../operations/import/choices.ts';
import type { ImportPreview } from '../../operations/import/preview.ts';
import { t } from '../language/translate.ts';

export interface ChoicesProps {
  readonly preview: ImportPreview;
  /** What the user has chosen. `preview.choices` adds the guesses. */
  readonly choices: ImportChoices;
  onChange(change: ImportChoices): void;
}

const ROLE_LABELS: Record<ImportRole, string> = {
  buildings: t`Buildings`,
  homesteads: t`Homesteads`,
  workArea: t`Work area`,
  reference: t`Reference layer`,
};

/** Which part of the file to import, and as what. */
export function ContentChoices(props: ChoicesProps) {
  if (!props.preview.columnNames) return null;
  return props.preview.kind === 'points' ? <ColumnChoices {...props} /> : <LayerChoices {...props} />;
}

function LayerChoices({ preview, choices, onChange }: ChoicesProps) {
  const { availableLayers = [], availableClasses = [], columnNames = [] } = preview;
  const role = choices.role ?? preview.choices.role;
  const hasClasses = role === 'buildings' || role === 'reference';
  return (
    <>
      <Input.Wrapper label={t`Import as`} size="xs" labelElement="div">
        <SegmentedControl
          fullWidth
          size="xs"
          aria-label={t`Import as`}
          data={IMPORT_ROLES.map((value) => ({ value, label: ROLE_LABELS[value] }))}
          value={role}
          onChange={(value) => onChange({ role: value as ImportRole })}
        />
      </Input.Wrapper>
      {availableLayers.length > 1 && (
        <MultiSelect
          size="xs"
          label={t`Layers to import`}
          data={availableLayers}
          value={[...(choices.layerNames ?? preview.choices.layerNames ?? [])]}
          onChange={(layerNames) =>
            onChange({
              layerNames: layerNames.length > 0 ? layerNames : undefined,
              classField: undefined,
              classNames: undefined,
            })
          }
        />
      )}
      {role === 'buildings' && columnNames.length > 0 && (
        <NativeSelect
          size="xs"
          label={t`Column with the class`}
          data={[{ value: '', label: t`None` }, ...columnNames.filter(Boolean)]}
          value={choices.classField ?? preview.choices.classField ?? ''}
          onChange={({ currentTarget }) => onChange({ classField: currentTarget.value, classNames: undefined })}
        />
      )}
      {hasClasses && availableClasses.length > (preview.result ? 1 : 0) && (
        <MultiSelect
          size="xs"
          className="import-classes"
          label={t`Classes to import`}
          data={availableClasses}
          value={[...(choices.classNames ?? preview.choices.classNames ?? [])]}
          onChange={(classNames) => onChange({ classNames })}
        />
      )}
    </>
  );
}

const POINT_COLUMNS = [
  ['nameColumn', t`Point name`],
  ['eastingColumn', t`Easting or longitude`],
  ['northingColumn', t`Northing or latitude`],
] as const;

function ColumnChoices({ preview, onChange }: ChoicesProps) {
  const { eastingColumn, northingColumn } = preview.choices;
  const options = (preview.columnNames ?? []).map((label, index) => ({ value: String(index), label }));
  const chooseColumn = (key: (typeof POINT_COLUMNS)[number][0], index: number) => {
    // Choosing the other coordinate's column swaps the two.
    const isSwap =
      (key === 'eastingColumn' && index === northingColumn) || (key === 'northingColumn' && index === eastingColumn);
    onChange(
      isSwap
        ? { eastingColumn: northingColumn, northingColumn: eastingColumn }
        : { eastingColumn, northingColumn, [key]: index },
    );
  };
  return (
    <Group grow gap="xs" align="end">
      {POINT_COLUMNS.map(([key, label]) => (
        <NativeSelect
          key={key}
          size="xs"
          label={label}
          data={key === 'nameColumn' ? [{ value: '-1', label: t`Row number` }, ...options] : options}
          value={String(preview.choices[key])}
          onChange={({ currentTarget }) => chooseColumn(key, Number(currentTarget.value))}
        />
      ))}
    </Group>
  );
}

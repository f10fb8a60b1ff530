import { CloseButton, Group, NativeSelect, Stack } from '@mantine/core';
import { FIELD_TYPES, type Field, type FieldType } from '../../survey/fields.ts';
import type { LayerName } from '../../survey/shape.ts';
import { t, translateName } from '../language/translate.ts';
import { NameInput } from './NameInput.tsx';

const TYPE_LABELS: Record<FieldType, string> = {
  text: t`Text`,
  integer: t`Integer`,
  decimal: t`Decimal`,
  date: t`Date`,
  choice: t`Pick-list`,
};

const LAYER_OPTIONS = [
  { value: 'buildings', label: t`Buildings` },
  { value: 'homesteads', label: t`Homesteads` },
  { value: 'buildings,homesteads', label: t`Both layers` },
];

interface FieldRowProps {
  readonly field: Field;
  onChange(change: Partial<Field>): void;
  onRemove(): void;
}

export function FieldRow({ field, onChange, onRemove }: FieldRowProps) {
  const label = translateName(field.name);
  const changeChoices = (text: string) =>
    onChange({ choices: [...new Set(text.split(/[;；]/).map((choice) => choice.trim()))].filter(Boolean) });
  return (
    <Stack gap={4}>
      <Group gap="xs" wrap="nowrap">
        <NameInput flex={1} aria-label={t`Name of ${label}`} value={label} onCommit={(name) => onChange({ name })} />
        <NativeSelect
          size="xs"
          aria-label={t`Type of ${label}`}
          data={FIELD_TYPES.map((value) => ({ value, label: TYPE_LABELS[value] }))}
          value={field.type}
          onChange={({ currentTarget }) => onChange({ type: currentTarget.value as FieldType })}
        />
        <NativeSelect
          size="xs"
          aria-label={t`Layer of ${label}`}
          data={LAYER_OPTIONS}
          value={field.layers.join()}
          onChange={({ currentTarget }) => onChange({ layers: currentTarget.value.split(',') as LayerName[] })}
        />
        <CloseButton aria-label={t`Remove ${label}`} onClick={onRemove} />
      </Group>
      {field.type === 'choice' && (
        <NameInput
          ml="md"
          mr={38}
          aria-label={t`Choices of ${label}`}
          placeholder={t`Choices, separated by semicolons`}
          value={field.choices?.join('; ')}
          onCommit={changeChoices}
        />
      )}
    </Stack>
  );
}

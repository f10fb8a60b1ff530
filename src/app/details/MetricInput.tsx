import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { parseDecimal } from '../../survey/fields.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';

interface MetricInputProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  /** The stored value as text. It is empty where a default applies. */
  readonly value: string;
  readonly max: number;
  /** Undefined if the input was emptied. */
  onCommit(value: number | undefined): void;
}

/** A non-negative number that is committed on Enter or blur, because a half-typed length would reshape the building. */
export function MetricInput({ value, max, onCommit, ...inputProps }: MetricInputProps) {
  const [draft, setDraft] = useState<string>();
  const parsed = draft?.trim() ? parseDecimal(draft.replace(',', '.')) : undefined;
  const isValid = !draft?.trim() || (parsed !== undefined && parsed >= 0 && parsed <= max);
  const commit = () => {
    if (draft === undefined || !isValid) return;
    setDraft(undefined);
    if (draft !== value) void runAndReportErrors(() => onCommit(parsed));
  };
  return (
    <TextInput
      size="xs"
      inputMode="decimal"
      {...inputProps}
      value={draft ?? value}
      error={!isValid && t`Enter a number from 0 to ${max}.`}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onChange={({ currentTarget }) => setDraft(currentTarget.value)}
      onBlur={commit}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter') currentTarget.blur();
        if (key === 'Escape') setDraft(undefined);
      }}
    />
  );
}

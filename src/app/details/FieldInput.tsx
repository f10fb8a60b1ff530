import { NativeSelect, TextInput } from '@mantine/core';
import { useRef, useState } from 'react';
import { createMessage } from '../../i18n/catalog.ts';
import { setAttribute } from '../../survey/edits/attributes.ts';
import { type Field, isValidValue } from '../../survey/fields.ts';
import type { History } from '../../survey/history.ts';
import { getAttribute, type Shape } from '../../survey/shape.ts';
import { SURVEY_HISTORY_PROPS } from '../commands/keyboard.ts';
import { t, translateMessage, translateName } from '../language/translate.ts';

const INPUT_MODES = { text: 'text', integer: 'numeric', decimal: 'decimal', date: 'text' } as const;

interface FieldInputProps {
  readonly history: History;
  readonly shapes: readonly Shape[];
  readonly field: Field;
}

/** Edits one field of the selected shapes. Each valid keystroke is committed, and one focus is one undo step. */
export function FieldInput({ history, shapes, field }: FieldInputProps) {
  const undoGroup = useRef({});
  // The text as typed, such as "2." on the way to "2.5", for as long as the stored value is the one that it produced.
  const [draft, setDraft] = useState<{ text: string; stored: string | undefined }>();
  const stored = getCommonText(shapes, field);
  const text = draft && draft.stored === stored ? draft.text : (stored ?? '');
  const isValid = (value: string) => value.trim() === '' || isValidValue(field, value);
  const changeText = (value: string) => {
    const edit = isValid(value) ? setAttribute(shapes, field, value) : undefined;
    setDraft({ text: value, stored: edit?.put ? getCommonText(edit.put, field) : stored });
    if (edit) history.commit(edit, undoGroup.current);
  };
  const label = translateName(field.name);
  const commonProps = {
    ...SURVEY_HISTORY_PROPS,
    size: 'xs',
    className: 'field',
    label,
    error: !isValid(text) && translateMessage(createMessage(`field.invalid.${field.type}`, { fieldName: label, text })),
    onFocus: () => {
      undoGroup.current = {};
    },
  };

  if (field.type === 'choice') {
    const choices = [...new Set(['', ...(field.choices ?? []), text])];
    const mixed = stored === undefined ? [{ value: '\0', label: t`Several`, disabled: true }] : [];
    return (
      <NativeSelect
        {...commonProps}
        data={[...mixed, ...choices]}
        value={stored ?? '\0'}
        onChange={({ currentTarget }) => {
          changeText(currentTarget.value);
          currentTarget.blur();
        }}
      />
    );
  }
  return (
    <TextInput
      {...commonProps}
      inputMode={INPUT_MODES[field.type]}
      value={text}
      placeholder={stored === undefined ? t`Several` : field.type === 'date' ? 'YYYY-MM-DD' : undefined}
      onChange={({ currentTarget }) => changeText(currentTarget.value)}
      onBlur={() => isValid(text) && setDraft(undefined)}
      onKeyDown={({ key, currentTarget, nativeEvent }) =>
        ['Enter', 'Escape'].includes(key) && !nativeEvent.isComposing && currentTarget.blur()
      }
    />
  );
}

/** Undefined if the shapes' values differ. */
function getCommonText(shapes: readonly Shape[], { name }: Field): string | undefined {
  const texts = new Set(shapes.map(({ attributes }) => String(getAttribute(attributes, name) ?? '')));
  return texts.size === 1 ? [...texts][0] : undefined;
}

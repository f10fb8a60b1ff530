import { TextInput, type TextInputProps } from '@mantine/core';

interface NameInputProps extends Omit<TextInputProps, 'value'> {
  readonly value?: string;
  onCommit(text: string): void;
}

/** Commits its trimmed text on Enter or blur, and then shows `value` again, so a refused name does not linger. */
export function NameInput({ value = '', onCommit, ...inputProps }: NameInputProps) {
  return (
    <TextInput
      key={value}
      size="xs"
      {...inputProps}
      defaultValue={value}
      onKeyDown={({ key, currentTarget, nativeEvent }) =>
        key === 'Enter' && !nativeEvent.isComposing && currentTarget.blur()
      }
      onBlur={({ currentTarget: input }) => {
        const text = input.value.trim();
        input.value = value;
        if (text !== value) onCommit(text);
      }}
    />
  );
}

import { Modal, type ModalProps, Stack, Text } from '@mantine/core';
import type { ReactNode, SyntheticEvent } from 'react';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';

interface DialogProps extends Partial<Pick<ModalProps, 'size' | 'onClose' | 'closeOnClickOutside'>> {
  readonly title: string;
  readonly children: ReactNode;
  onSubmit?(): void;
}

/** Mantine's focus trap focuses after a timeout, which loses the keys typed directly after the dialog's shortcut. */
const focusInitialInput = (form: HTMLElement | null) => form?.querySelector<HTMLElement>('[data-autofocus]')?.focus();

export function Dialog({ children, onSubmit, ...modal }: DialogProps) {
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    onSubmit?.();
  };
  return (
    <Modal opened centered onClose={closeDialog} closeButtonProps={{ 'aria-label': t`Close` }} {...modal}>
      <Stack ref={focusInitialInput} component="form" gap="sm" onSubmit={submit}>
        {children}
      </Stack>
    </Modal>
  );
}

export function ErrorText({ text }: { text?: string }) {
  return (
    text && (
      <Text size="sm" role="alert" className="wrapping problem">
        {text}
      </Text>
    )
  );
}

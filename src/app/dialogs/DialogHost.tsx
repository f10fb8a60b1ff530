import { type ElementType, Suspense } from 'react';
import { type DialogId, useDialogSlice } from './dialog-slice.ts';

interface DialogHostProps {
  readonly dialogs: Partial<Record<DialogId, ElementType>>;
  /** Props that every dialog of this host receives. */
  readonly sharedProps?: object;
}

/** Renders the open dialog, if it is one of `dialogs`. */
export function DialogHost({ dialogs, sharedProps }: DialogHostProps) {
  const { dialog } = useDialogSlice();
  const Component = dialog && dialogs[dialog.id];
  return <Suspense>{Component && <Component {...sharedProps} {...dialog.props} />}</Suspense>;
}

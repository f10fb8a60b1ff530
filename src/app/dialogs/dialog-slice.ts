import type { ComponentProps, ComponentType } from 'react';
import { createSlice } from '../state/slice.ts';

/** Maps dialog ids to components. The dialog tables augment it, so that this module imports no dialog. */
// biome-ignore lint/suspicious/noEmptyInterface: Filled by declaration merging.
export interface DialogRegistry {}

export type DialogId = keyof DialogRegistry;

/** The host supplies `workspace` and `mapView`. */
type DialogProps<Id extends DialogId> =
  // biome-ignore lint/suspicious/noExplicitAny: ComponentProps requires this bound.
  DialogRegistry[Id] extends ComponentType<any>
    ? Omit<ComponentProps<DialogRegistry[Id]>, 'workspace' | 'mapView'>
    : never;

interface DialogState {
  readonly dialog?: { readonly id: DialogId; readonly props?: object };
}

const [useDialogSlice, setState] = createSlice<DialogState>({}, { resetsWithWorkspace: true });

export { useDialogSlice };

export function openDialog<Id extends DialogId>(
  id: Id,
  ...[props]: object extends DialogProps<Id> ? [props?: DialogProps<Id>] : [props: DialogProps<Id>]
): void {
  setState({ dialog: { id, props } });
}

export const closeDialog = () => setState({ dialog: undefined });

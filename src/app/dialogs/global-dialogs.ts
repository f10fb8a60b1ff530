import { lazy } from 'react';

/** Dialogs that also open from the start screen, which does not wait for their code. */
export const GLOBAL_DIALOGS = {
  diagnostics: lazy(async () => ({ default: (await import('../models/DiagnosticsDialog.tsx')).DiagnosticsDialog })),
  settings: lazy(async () => ({ default: (await import('../settings/SettingsDialog.tsx')).SettingsDialog })),
  url: lazy(async () => ({ default: (await import('../open/UrlDialog.tsx')).UrlDialog })),
};

type GlobalDialogs = typeof GLOBAL_DIALOGS;

declare module './dialog-slice.ts' {
  interface DialogRegistry extends GlobalDialogs {}
}

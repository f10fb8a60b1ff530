import { describeError } from '../../i18n/error.ts';
import { translateMessage } from '../language/translate.ts';
import { showNotice } from './notice-slice.ts';

export const formatError = (error: unknown) => translateMessage(describeError(error));

export const showError = (error: unknown) => showNotice({ kind: 'error', text: formatError(error) });

export const showInfo = (text: string) => showNotice({ kind: 'info', text });

/** Runs a user action, and shows its error as a notice. */
export async function runAndReportErrors(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    // Cancelling a file picker rejects with an AbortError.
    if ((error as Error).name !== 'AbortError') showError(error);
  }
}

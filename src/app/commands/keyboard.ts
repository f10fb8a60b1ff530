import { useDialogSlice } from '../dialogs/dialog-slice.ts';
import { useOpeningSlice } from '../open/opening-slice.ts';

/**
 * Where a command's keys apply:
 * - `map`: when no dialog, menu or text field has the focus.
 * - `history`: also in inputs and dialogs that edit the survey as the user types.
 * - `global`: everywhere.
 */
export type KeyScope = 'map' | 'history' | 'global';

/** Formats a key event as in `Command.keys`. Cmd counts as Ctrl. */
export function getKeyCombination(event: KeyboardEvent): string {
  // With an input method or a non-Latin layout, `event.key` is unusable but `event.code` names the physical key.
  const isUsable = /^[ -~]$|^[A-Z][a-z]+/.test(event.key) && event.key !== 'Process';
  const key = isUsable ? event.key : event.code.replace(/^(Key|Digit)/, '');
  const isLetter = /^[a-z]$/i.test(key);
  return [
    (event.ctrlKey || event.metaKey) && 'Ctrl',
    event.altKey && 'Alt',
    event.shiftKey && isLetter && 'Shift',
    isLetter ? key.toUpperCase() : key,
  ]
    .filter(Boolean)
    .join('+');
}

const TEXT_INPUT = 'textarea, input:not([type=checkbox], [type=radio], [type=color])';

/** Marks an input or a dialog whose changes are survey edits, so that Ctrl+Z there uses the survey's history. */
export const SURVEY_HISTORY_PROPS = { 'data-survey-history': true };

const matchesTarget = ({ target }: Event, selector: string) => target instanceof Element && target.matches(selector);

export function isMapKeyEvent(event: KeyboardEvent): boolean {
  const isModal = useDialogSlice.getState().dialog || useOpeningSlice.getState().opening;
  return (
    !isModal && !event.defaultPrevented && !matchesTarget(event, `${TEXT_INPUT}, select, [role=menu], [role=menu] *`)
  );
}

/** `editedInput` is the focused input if it has been typed in since it took the focus. */
export function isInKeyScope(event: KeyboardEvent, scope: KeyScope, editedInput?: EventTarget): boolean {
  if (scope === 'global' || isMapKeyEvent(event)) return true;
  if (scope === 'map') return false;
  if (matchesTarget(event, 'input[data-survey-history], select[data-survey-history]')) return true;
  const hasUncommittedText = event.target === editedInput && matchesTarget(event, TEXT_INPUT);
  return !hasUncommittedText && document.querySelector('[data-survey-history] [role=dialog]') !== null;
}

import { notifyAppStateChange } from './slice.ts';

const listeners = new Set<() => void>();

/** Announces a commit, undo or redo on the open survey. */
export function notifySurveyChange(): void {
  for (const listener of listeners) listener();
  notifyAppStateChange();
}

/** Returns the function that unsubscribes. */
export function subscribeToSurvey(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

import { createMessage, type Message } from '../../i18n/catalog.ts';
import { describeError } from '../../i18n/error.ts';
import { createSlice, type Slice } from '../state/slice.ts';

export interface AutosaveState {
  readonly isPending: boolean;
  /** Why the latest changes are not stored. */
  readonly error?: Message;
}

export interface Autosave {
  readonly useState: Slice<AutosaveState>;
  /** Schedules a write of the parts with these keys. */
  markChanged(keys: Iterable<string>): void;
  /** Writes whatever is pending, and returns whether that succeeded. */
  flush(): Promise<boolean>;
}

/** A failed write is retried at this interval, since the user may have freed space. */
const RETRY_INTERVAL_MS = 5000;

const describeStorageError = (error: unknown) =>
  (error as Error).name === 'QuotaExceededError' ? createMessage('storage.quotaExceeded') : describeError(error);

/** Calls `write` with the changed keys, one call at a time, until `signal` aborts. */
export function startAutosave(write: (keys: readonly string[]) => Promise<void>, signal: AbortSignal): Autosave {
  const [useState, setState] = createSlice<AutosaveState>({ isPending: false });
  let pendingKeys = new Set<string>();
  const writePending = async () => {
    if (pendingKeys.size === 0) return true;
    const keys = pendingKeys;
    pendingKeys = new Set();
    try {
      await write([...keys]);
      setState({ isPending: pendingKeys.size > 0, error: undefined });
      return true;
    } catch (error) {
      pendingKeys = pendingKeys.union(keys);
      setState({ error: describeStorageError(error) });
      return false;
    }
  };
  // Changes made during a write are batched into the next one, so a burst of edits builds no backlog.
  let queue = Promise.resolve(true);
  const flush = () => {
    queue = queue.then(writePending);
    return queue;
  };
  const retryTimer = setInterval(flush, RETRY_INTERVAL_MS);
  signal.addEventListener('abort', () => clearInterval(retryTimer));
  addEventListener('beforeunload', (event) => useState.getState().isPending && event.preventDefault(), { signal });
  return {
    useState,
    flush,
    markChanged(keys) {
      if (signal.aborted) return;
      for (const key of keys) pendingKeys.add(key);
      if (pendingKeys.size === 0) return;
      if (!useState.getState().isPending) setState({ isPending: true });
      void flush();
    },
  };
}

import { useSyncExternalStore } from 'react';
import { createStore, useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { readPreference, writePreference } from '../preferences.ts';

/** The read-only side of one zustand store. Calling it is a React hook. */
export interface Slice<State> {
  (): State;
  <Value>(selector: (state: State) => Value): Value;
  getState(): State;
  /** Calls `listener` whenever the selected value changes. Returns the function that unsubscribes. */
  watch<Value>(selector: (state: State) => Value, listener: (value: Value) => void): () => void;
}

type SetState<State> = (change: Partial<State> | ((state: State) => Partial<State>)) => void;

interface SliceOptions {
  /** Restores the initial state whenever another image opens. */
  readonly resetsWithWorkspace?: boolean;
  /** Stores the state as JSON under this preference name, so that it survives a reload. */
  readonly preferenceName?: string;
}

const workspaceResets = new Set<() => void>();
const appStateListeners = new Set<() => void>();

/** Creates a slice and its setter. The setter stays private to the slice's module, which exports named actions. */
export function createSlice<State extends object>(
  initialState: State,
  { resetsWithWorkspace, preferenceName }: SliceOptions = {},
): [Slice<State>, SetState<State>] {
  const storedState = preferenceName ? JSON.parse(readPreference(preferenceName) ?? '{}') : {};
  const store = createStore<State>(() => ({ ...initialState, ...storedState }));
  store.subscribe(notifyAppStateChange);
  if (preferenceName) store.subscribe((state) => writePreference(preferenceName, JSON.stringify(state)));
  if (resetsWithWorkspace) workspaceResets.add(() => store.setState(initialState, true));

  const useSlice = (selector: (state: State) => unknown = (state) => state) => useStore(store, selector);
  const watch: Slice<State>['watch'] = (selector, listener) =>
    store.subscribe((state, previousState) => {
      if (selector(state) !== selector(previousState)) listener(selector(state));
    });
  return [Object.assign(useSlice, { getState: store.getState, watch }) as Slice<State>, store.setState];
}

export function resetWorkspaceSlices(): void {
  for (const reset of workspaceResets) reset();
}

export function notifyAppStateChange(): void {
  for (const listener of appStateListeners) listener();
}

function subscribeToAppState(listener: () => void): () => void {
  appStateListeners.add(listener);
  return () => appStateListeners.delete(listener);
}

/** A cheap value derived from several slices or the survey. It is recomputed after every change and compared shallowly. */
export function useDerivedState<Value>(compute: () => Value): Value {
  const select = useShallow<void, Value>(compute);
  return useSyncExternalStore(subscribeToAppState, select);
}

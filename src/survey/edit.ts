import type { Settings } from './settings.ts';
import type { Shape } from './shape.ts';

/** Shapes to add or replace, shapes to remove, and settings to change. Each shape occurs at most once. */
export interface Edit {
  readonly put?: readonly Shape[];
  readonly remove?: readonly Shape[];
  readonly settings?: Partial<Settings>;
  /** Shapes with typed values that the edit deletes as a side effect. The app asks before it commits such an edit. */
  readonly swallowed?: readonly Shape[];
  /** The edit carries its own versions and tombstones, as a merge does, and is applied verbatim. */
  readonly isStamped?: boolean;
}

export const isEmptyEdit = ({ put = [], remove = [], settings = {} }: Edit) =>
  put.length + remove.length + Object.keys(settings).length === 0;

/** Combines edits of distinct shapes and settings. If one is stamped, the others must change no register. */
export function combineEdits(edits: readonly Edit[]): Edit {
  return {
    put: edits.flatMap(({ put = [] }) => put),
    remove: edits.flatMap(({ remove = [] }) => remove),
    settings: Object.fromEntries(edits.flatMap(({ settings = {} }) => Object.entries(settings))),
    swallowed: edits.flatMap(({ swallowed = [] }) => swallowed),
    isStamped: edits.some(({ isStamped }) => isStamped),
  };
}

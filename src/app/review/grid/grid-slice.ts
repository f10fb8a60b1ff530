import type { Shape } from '../../../survey/shape.ts';
import { createSlice } from '../../state/slice.ts';

/** `missed` pages hold hidden suggestions, and `edgeCut` pages the buildings that the image's edge cuts. */
export type PageKind = 'suggestions' | 'missed' | 'edgeCut';

export interface GridPage {
  readonly kind: PageKind;
  readonly shapes: readonly Shape[];
}

/** An unmarked suggestion is accepted with its page. An unmarked hidden suggestion stays hidden. */
export type Mark = 'correct' | 'delete' | 'add';

interface GridState {
  readonly pages: readonly GridPage[];
  readonly pageIndex: number;
  readonly marksById: ReadonlyMap<number, Mark>;
  /** The shapes of the current page whose thumbnail is on screen. */
  readonly displayedIds: ReadonlySet<number>;
}

const [useGridSlice, setState] = createSlice<GridState>(
  { pages: [], pageIndex: 0, marksById: new Map(), displayedIds: new Set() },
  { resetsWithWorkspace: true },
);

export { useGridSlice };

/** Keeps the marks, so that closing the grid by accident loses none. */
export const setGridPages = (pages: readonly GridPage[]) => setState({ pages, pageIndex: 0, displayedIds: new Set() });

export const showGridPage = (pageIndex: number) =>
  setState((state) => (state.pageIndex === pageIndex ? {} : { pageIndex, displayedIds: new Set() }));

export const markDisplayed = (id: number) =>
  setState(({ displayedIds }) => ({ displayedIds: new Set(displayedIds).add(id) }));

export function toggleMark(id: number, mark: Mark): void {
  const marksById = new Map(useGridSlice.getState().marksById);
  if (marksById.get(id) === mark) marksById.delete(id);
  else marksById.set(id, mark);
  setState({ marksById });
}

import type { LayerName, Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { revealLayer } from '../layers/display-slice.ts';
import { createSlice } from '../state/slice.ts';
import { useSurvey } from '../state/use-survey.ts';

interface SelectionState {
  /** The layer that tools edit. */
  readonly layer: LayerName;
  readonly selectedIds: ReadonlySet<number>;
}

const [useSelectionSlice, setState] = createSlice<SelectionState>(
  { layer: 'buildings', selectedIds: new Set() },
  { resetsWithWorkspace: true },
);

export { useSelectionSlice };

/** All `shapes` belong to one layer, which becomes the active one. */
export function selectShapes(shapes: readonly Shape[]): void {
  if (shapes.length > 0) revealLayer(shapes[0].layer);
  setState(({ layer }) => ({ layer: shapes[0]?.layer ?? layer, selectedIds: new Set(shapes.map(({ id }) => id)) }));
}

export function setActiveLayer(layer: LayerName): void {
  setState({ layer, selectedIds: new Set() });
  revealLayer(layer);
}

const selectionCache = new WeakMap<SelectionState['selectedIds'], { editCount: number; shapes: Shape[] }>();

/** Omits shapes that were deleted or hidden after they were selected. Cached, because every command's state reads it. */
export function getSelectedShapes(survey: Survey): Shape[] {
  const { layer, selectedIds } = useSelectionSlice.getState();
  const cached = selectionCache.get(selectedIds);
  if (cached?.editCount === survey.editCount) return cached.shapes;
  const shapes = [...selectedIds].flatMap((id) => survey.get(layer, id) ?? []).filter(survey.isShown);
  selectionCache.set(selectedIds, { editCount: survey.editCount, shapes });
  return shapes;
}

export function useSelection(): Shape[] {
  useSelectionSlice();
  return useSurvey(getSelectedShapes);
}

import type { LayerName } from '../../survey/shape.ts';
import { createSlice } from '../state/slice.ts';

export type MapLayerId = LayerName | 'workArea' | 'reviewed' | 'points' | `reference/${string}`;

/** What determines a building's colour. */
export type ColourMode = 'class' | 'status' | `field/${string}`;

interface DisplayState {
  readonly isOverlayHidden: boolean;
  readonly hiddenLayerIds: ReadonlySet<MapLayerId>;
  readonly colourMode: ColourMode;
  readonly isFilled: boolean;
  readonly opacity: number;
}

const [useDisplaySlice, setState] = createSlice<DisplayState>(
  { isOverlayHidden: false, hiddenLayerIds: new Set(['reviewed']), colourMode: 'class', isFilled: true, opacity: 1 },
  { resetsWithWorkspace: true },
);

export { useDisplaySlice };

export const toggleOverlay = () => setState(({ isOverlayHidden }) => ({ isOverlayHidden: !isOverlayHidden }));

export const toggleLayer = (layerId: MapLayerId) =>
  setState(({ hiddenLayerIds }) => ({ hiddenLayerIds: hiddenLayerIds.symmetricDifference(new Set([layerId])) }));

export function isLayerVisible(layerId: MapLayerId): boolean {
  const { isOverlayHidden, hiddenLayerIds } = useDisplaySlice.getState();
  return !isOverlayHidden && !hiddenLayerIds.has(layerId);
}

export function revealLayer(layerId: MapLayerId): void {
  if (isLayerVisible(layerId)) return;
  setState(({ hiddenLayerIds }) => ({
    isOverlayHidden: false,
    hiddenLayerIds: hiddenLayerIds.difference(new Set([layerId])),
  }));
}

export const setColourMode = (colourMode: ColourMode) => setState({ colourMode });

export const toggleFill = () => setState(({ isFilled }) => ({ isFilled: !isFilled }));

export const setOverlayOpacity = (opacity: number) => setState({ opacity });

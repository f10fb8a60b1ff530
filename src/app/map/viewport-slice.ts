import type { Position } from '../../geo/affine.ts';
import { createSlice } from '../state/slice.ts';

interface ViewportState {
  /** Centre of the map, in the image's CRS. */
  readonly centre?: Position;
}

const [useViewportSlice, setState] = createSlice<ViewportState>({});

export { useViewportSlice };

export const setViewportCentre = (centre: Position) => setState({ centre });

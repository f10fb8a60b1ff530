import { createSlice } from '../state/slice.ts';
import { DEFAULT_SHADOW_SETTINGS, type ShadowSettings } from './settings.ts';

const [useShadowSlice, setState] = createSlice(DEFAULT_SHADOW_SETTINGS, { resetsWithWorkspace: true });

export { useShadowSlice };

export const updateShadowSettings = (change: Partial<ShadowSettings>) => setState(change);

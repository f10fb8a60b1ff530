import { createSlice } from '../state/slice.ts';

export type SidebarTab = 'selection' | 'layers';

const [useSidebarSlice, setState] = createSlice<{ readonly tab: SidebarTab }>(
  { tab: 'layers' },
  { resetsWithWorkspace: true },
);

export { useSidebarSlice };

export const showSidebarTab = (tab: SidebarTab) => setState({ tab });

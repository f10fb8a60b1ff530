import { createSlice } from '../state/slice.ts';

interface Notice {
  readonly kind: 'error' | 'info';
  readonly text: string;
}

const [useNoticeSlice, setState] = createSlice<{ readonly notice?: Notice }>({}, { resetsWithWorkspace: true });

export { useNoticeSlice };

export const showNotice = (notice: Notice) => setState({ notice });

export const dismissNotice = () => setState({ notice: undefined });

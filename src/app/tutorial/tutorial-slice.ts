import { createSlice } from '../state/slice.ts';

const [useTutorialSlice, setState] = createSlice({ isDismissed: false }, { preferenceName: 'tutorial' });

export { useTutorialSlice };

export const setTutorialDismissed = (isDismissed: boolean) => setState({ isDismissed });

import type { Progress } from '../../platform/job.ts';
import { createSlice } from '../state/slice.ts';

interface ReadingState {
  /** Progress of the first pass over a large image, which builds its display pyramid. */
  readonly reading?: { readonly progress: Progress; readonly secondsLeft?: number };
}

const [useReadingSlice, setState] = createSlice<ReadingState>({});

export { useReadingSlice };

export const setReadingProgress = (reading: ReadingState['reading']) => setState({ reading });

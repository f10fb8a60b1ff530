import type { Polygon } from '../../geometry/polygon.ts';
import type { Shape } from '../../survey/shape.ts';
import { createSlice } from '../state/slice.ts';
import { useWorkspaceSlice } from '../workspace/workspace-slice.ts';

/** An iteration over the shapes to check, or over the cells of the ground. */
export type ReviewSession =
  | { readonly kind: 'queue'; readonly shapes: readonly Shape[]; readonly index: number }
  | { readonly kind: 'sweep'; readonly cells: readonly Polygon[]; readonly index: number };

interface ReviewState {
  readonly review?: ReviewSession;
  /** The queue that ended with its last decision, which an undo reopens. */
  readonly completedReview?: ReviewSession;
}

const [useReviewSlice, setState] = createSlice<ReviewState>({}, { resetsWithWorkspace: true });

export { useReviewSlice };

export const setReview = (review: ReviewSession) => setState({ review, completedReview: undefined });

export const stopReview = () => setState({ review: undefined, completedReview: undefined });

// A review's cells and queue are those of the work area in which it started.
useWorkspaceSlice.watch(
  ({ workspace }) => workspace,
  (workspace) => workspace?.survey.subscribe(({ settings }) => settings?.workArea && stopReview()),
);

export const completeReview = () => setState(({ review }) => ({ review: undefined, completedReview: review }));

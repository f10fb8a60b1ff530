import { getPixelToGround } from '../../geo/georeference.ts';
import type { Edit } from '../../survey/edit.ts';
import { markReviewed, markUnreviewed, needsReview } from '../../survey/edits/reviewing.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { getSweepCells, isReviewed, sortByUncertainty } from '../../survey/sweep.ts';
import { selectShapes } from '../edit/selection.ts';
import { activateTool } from '../edit/tool-slice.ts';
import { t } from '../language/translate.ts';
import { isLayerVisible, revealLayer } from '../layers/display-slice.ts';
import type { MapView } from '../map/map-view.ts';
import { showInfo } from '../notices/notify.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { createReviewPlan } from './review-plan.ts';
import { completeReview, type ReviewSession, setReview, useReviewSlice } from './review-slice.ts';

export const listSweepCells = ({ survey, image }: Workspace) =>
  getSweepCells(survey, image, getPixelToGround(image.placement));

/** The current version of a queued shape, unless it has been deleted or hidden. */
function findShown(survey: Survey, { layer, id }: Shape): Shape | undefined {
  const shape = survey.get(layer, id);
  return shape && survey.isShown(shape) ? shape : undefined;
}

export function isDecided(survey: Survey, queuedShape: Shape): boolean {
  const shape = findShown(survey, queuedShape);
  return !shape || !needsReview(shape);
}

function listQueuedShapes(workspace: Workspace): Shape[] {
  const { disputed, suggestions, homesteads, edgeCut } = createReviewPlan(workspace);
  return [...disputed, ...suggestions, ...homesteads, ...edgeCut];
}

/** The undecided shapes after the current one, for prefetching. */
export function listUpcomingShapes(survey: Survey, count: number): Shape[] {
  const { review } = useReviewSlice.getState();
  if (review?.kind !== 'queue') return [];
  return review.shapes
    .values()
    .drop(review.index + 1)
    .filter((shape) => !isDecided(survey, shape))
    .take(count)
    .toArray();
}

export function startQueue(mapView: MapView, shapes = listQueuedShapes(mapView.workspace)): void {
  activateTool('select');
  if (shapes.length === 0) {
    completeReview();
    showInfo(t`No building is left to check. Next, sweep the ground for missed ones.`);
  } else showReviewItem(mapView, { kind: 'queue', shapes, index: 0 });
}

export const startDoubtfulSweep = (mapView: MapView) =>
  startSweep(mapView, sortByUncertainty(mapView.workspace.survey, listSweepCells(mapView.workspace)));

export function startSweep(mapView: MapView, cells = listSweepCells(mapView.workspace)): void {
  const firstUnreviewedIndex = cells.findIndex((cell) => !isReviewed(mapView.workspace.survey, cell));
  if (cells.length === 0) showInfo(t`The work area is not on the image.`);
  else showReviewItem(mapView, { kind: 'sweep', cells, index: Math.max(0, firstUnreviewedIndex) });
}

/** The queue skips decided shapes only when it steps forwards, so that a wrong decision can be revisited. */
export function stepReview(mapView: MapView, direction: 1 | -1): void {
  const { review } = useReviewSlice.getState();
  const { survey } = mapView.workspace;
  if (review?.kind === 'sweep')
    showReviewItem(mapView, {
      ...review,
      index: (review.index + direction + review.cells.length) % review.cells.length,
    });
  if (review?.kind !== 'queue') return;
  const index =
    direction > 0
      ? review.shapes.findIndex((shape, i) => i > review.index && !isDecided(survey, shape))
      : review.shapes.findLastIndex((shape, i) => i < review.index && findShown(survey, shape));
  if (index >= 0) showReviewItem(mapView, { ...review, index });
  else if (direction > 0) startQueue(mapView);
}

/** Advances the queue if its current shape has been decided. */
export function advanceAfterDecision(mapView: MapView): void {
  const { review } = useReviewSlice.getState();
  if (review?.kind === 'queue' && isDecided(mapView.workspace.survey, review.shapes[review.index]))
    stepReview(mapView, 1);
}

/** Moves the queue to the shape whose decision an undo or a redo reverted. */
export function showEditedQueueItem(mapView: MapView, edits: readonly Edit[]): void {
  const { survey } = mapView.workspace;

  const { review: activeReview, completedReview } = useReviewSlice.getState();
  const review = activeReview ?? completedReview;
  if (review?.kind !== 'queue') return;
  const changedShapes = edits.flatMap(({ put = [] }) => put);
  const shape = changedShapes.find((changedShape) => !isDecided(survey, changedShape));
  if (!shape) {
    advanceAfterDecision(mapView);
    return;
  }
  // The queue is rebuilt on each pass, so it may no longer list the shape.
  const index = review.shapes.findIndex(({ layer, id }) => layer === shape.layer && id === shape.id);
  const shapes = review.shapes.toSpliced(review.index, 0, shape);
  showReviewItem(mapView, index >= 0 ? { ...review, index } : { ...review, shapes });
}

export function toggleCellReviewed(mapView: MapView): void {
  const { review } = useReviewSlice.getState();
  if (review?.kind !== 'sweep') return;
  const { survey, history } = mapView.workspace;
  const { cells, index } = review;
  // Suggestions on the cell are accepted with it, so the user must be able to see them.
  if (!isLayerVisible('buildings')) {
    revealLayer('buildings');
    return;
  }
  if (isReviewed(survey, cells[index])) {
    history.commit(markUnreviewed(survey, cells[index]));
    return;
  }
  history.commit(markReviewed(survey, [cells[index]]));
  const nextIndex = cells.map((_, i) => (index + i) % cells.length).find((i) => !isReviewed(survey, cells[i]));
  if (nextIndex !== undefined) showReviewItem(mapView, { ...review, index: nextIndex });
  else showInfo(t`All the ground is reviewed.`);
}

function showReviewItem(mapView: MapView, review: ReviewSession): void {
  const { survey } = mapView.workspace;
  setReview(review);
  revealLayer('buildings');
  if (review.kind === 'sweep') {
    selectShapes([]);
    mapView.flyTo([review.cells[review.index]]);
    return;
  }
  const shape = findShown(survey, review.shapes[review.index]) as Shape;
  selectShapes([shape]);
  mapView.flyTo([survey.toGround(shape.polygon)]);
}

import { combineEdits, type Edit } from '../../../survey/edit.ts';
import { acceptShapes, deleteShapes } from '../../../survey/edits/reviewing.ts';
import type { Shape } from '../../../survey/shape.ts';
import type { Survey } from '../../../survey/survey.ts';
import { closeDialog, openDialog, useDialogSlice } from '../../dialogs/dialog-slice.ts';
import { activateTool } from '../../edit/tool-slice.ts';
import { formatCount, t } from '../../language/translate.ts';
import type { MapView } from '../../map/map-view.ts';
import { dismissNotice } from '../../notices/notice-slice.ts';
import { showInfo } from '../../notices/notify.ts';
import { startQueue } from '../review.ts';
import { createReviewPlan } from '../review-plan.ts';
import { stopReview } from '../review-slice.ts';
import { type GridPage, type PageKind, setGridPages, showGridPage, useGridSlice } from './grid-slice.ts';

const PAGE_SIZE = 12;
/** Later candidates are too seldom roofs to be worth the user's time. */
const MAX_MISSED_COUNT = 5 * PAGE_SIZE;

export const isGridOpen = () => useDialogSlice.getState().dialog?.id === 'reviewGrid';

const paginate = (kind: PageKind, shapes: readonly Shape[]): GridPage[] =>
  Array.from({ length: Math.ceil(shapes.length / PAGE_SIZE) }, (_, index) => ({
    kind,
    shapes: shapes.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE),
  }));

/** The current version of a shape, if it is still a suggestion. */
function findSuggestion(survey: Survey, { layer, id }: Shape): Shape | undefined {
  const shape = survey.get(layer, id);
  return shape?.status === 'suggested' ? shape : undefined;
}

export function openGrid({ workspace }: MapView, kinds: readonly PageKind[]): void {
  const plan = createReviewPlan(workspace);
  const pages = kinds.flatMap((kind) =>
    paginate(kind, plan[kind].slice(0, kind === 'missed' ? MAX_MISSED_COUNT : undefined)),
  );
  if (pages.length === 0) {
    showInfo(
      kinds.includes('suggestions')
        ? t`No building is left to check. Next, sweep the ground for missed ones.`
        : t`The model has no further candidates. Sweep the ground for missed buildings.`,
    );
    return;
  }
  stopReview();
  dismissNotice();
  setGridPages(pages);
  openDialog('reviewGrid');
}

/** A page can be accepted only once all its thumbnails are on screen. */
export function isPageDisplayed(): boolean {
  const { pages, pageIndex, displayedIds } = useGridSlice.getState();
  return pages[pageIndex].shapes.every(({ id }) => displayedIds.has(id));
}

/** Applies the page's marks as one undo step, and turns the page. */
export function acceptPage(mapView: MapView): void {
  const { survey, history } = mapView.workspace;
  const { pages, pageIndex, marksById } = useGridSlice.getState();
  const { kind, shapes } = pages[pageIndex];
  const suggestions = shapes.flatMap((shape) => findSuggestion(survey, shape) ?? []);
  const acceptedShapes = suggestions.filter(
    ({ id }) => marksById.get(id) === 'add' || (kind !== 'missed' && !marksById.has(id)),
  );
  const deletedShapes = suggestions.filter(({ id }) => marksById.get(id) === 'delete');
  history.commit(combineEdits([acceptShapes(survey, acceptedShapes), deleteShapes(deletedShapes)]));
  if (pageIndex + 1 < pages.length) showGridPage(pageIndex + 1);
  else finishGrid(mapView);
}

export function listShapesToCorrect(survey: Survey): Shape[] {
  const { pages, marksById } = useGridSlice.getState();
  return pages
    .flatMap(({ shapes }) => shapes)
    .filter(({ id }) => marksById.get(id) === 'correct')
    .flatMap((shape) => findSuggestion(survey, shape) ?? []);
}

/** Closes the grid, and queues the marked buildings on the map. */
export function finishGrid(mapView: MapView): void {
  const shapes = listShapesToCorrect(mapView.workspace.survey);
  closeDialog();
  if (shapes.length === 0) {
    showInfo(t`That was the last page. Next, sweep the ground for missed buildings.`);
    return;
  }
  startQueue(mapView, shapes);
  activateTool('outline');
  showInfo(
    t`You marked ${formatCount(shapes.length, 'buildings')}. Click each one’s roof, or correct it with another tool and press N.`,
  );
}

/** Turns to the page whose decisions an undo or a redo changed. */
export function showEditedPage(edits: readonly Edit[]): void {
  const changedIds = new Set(edits.flatMap(({ put = [] }) => put.map(({ id }) => id)));
  const pageIndex = useGridSlice
    .getState()
    .pages.findIndex(({ shapes }) => shapes.some(({ id }) => changedIds.has(id)));
  if (pageIndex >= 0) showGridPage(pageIndex);
}

import { Check, Combine, Expand, Fence, Spline, Square, Trash2 } from 'lucide-react';
import { createHomestead } from '../../survey/edits/homestead.ts';
import { joinShapes, MAX_JOIN_GAP_METRES, simplifyShapes, squareShapes } from '../../survey/edits/reshaping.ts';
import { acceptShapes, deleteShapes, needsReview } from '../../survey/edits/reviewing.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Command } from '../commands/command.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { showInfo } from '../notices/notify.ts';
import { advanceAfterDecision } from '../review/review.ts';
import { useReviewSlice } from '../review/review-slice.ts';
import { commitEdit } from './commit-edit.ts';
import { getSelectedShapes, selectShapes } from './selection.ts';

interface SelectionCommand extends Pick<Command, 'id' | 'label' | 'hint' | 'keys' | 'Icon'> {
  appliesTo?(shapes: readonly Shape[]): boolean;
  run(mapView: MapView, shapes: readonly Shape[]): void;
}

/** Wraps a command that takes the selected shapes. It is disabled while the selection is empty. */
function defineSelectionCommand({ appliesTo, run, ...description }: SelectionCommand): Command {
  return {
    ...description,
    section: 'selection',
    isEnabled({ workspace }) {
      const shapes = getSelectedShapes(workspace.survey);
      return shapes.length > 0 && (appliesTo?.(shapes) ?? true);
    },
    run: (mapView) => run(mapView, getSelectedShapes(mapView.workspace.survey)),
  };
}

/** In the order of the inspector's buttons and the context menu. */
export const SELECTION_COMMANDS = {
  accept: defineSelectionCommand({
    id: 'selection.accept',
    label: t`Accept`,
    keys: ['A'],
    Icon: Check,
    hint: t`Confirm it as it is.`,
    appliesTo: (shapes) => shapes.some(needsReview) || useReviewSlice.getState().review?.kind === 'queue',
    run(mapView, shapes) {
      mapView.workspace.history.commit(acceptShapes(mapView.workspace.survey, shapes));
      advanceAfterDecision(mapView);
    },
  }),
  delete: defineSelectionCommand({
    id: 'selection.delete',
    label: t`Delete`,
    keys: ['Delete', 'Backspace'],
    Icon: Trash2,
    hint: t`Detecting again does not bring it back.`,
    run(mapView, shapes) {
      mapView.workspace.history.commit(deleteShapes(shapes));
      advanceAfterDecision(mapView);
    },
  }),
  square: defineSelectionCommand({
    id: 'selection.square',
    label: t`Square`,
    keys: ['Q'],
    Icon: Square,
    hint: t`Make right angles, keeping shared walls together.`,
    run: ({ workspace }, shapes) => commitEdit(workspace, squareShapes(workspace.survey, shapes)),
  }),
  simplify: defineSelectionCommand({
    id: 'selection.simplify',
    label: t`Simplify`,
    keys: ['I'],
    Icon: Spline,
    hint: t`Take out the corners that hardly matter.`,
    run: ({ workspace }, shapes) => commitEdit(workspace, simplifyShapes(workspace.survey, shapes)),
  }),
  offset: defineSelectionCommand({
    id: 'selection.offset',
    label: t`Offset`,
    keys: ['O'],
    Icon: Expand,
    hint: t`Move every wall in or out, as from the eaves to the walls.`,
    run: (_, shapes) => openDialog('offset', { shapes }),
  }),
  join: defineSelectionCommand({
    id: 'selection.join',
    label: t`Merge`,
    keys: ['M'],
    Icon: Combine,
    hint: t`Join them into one.`,
    appliesTo: (shapes) => shapes.length > 1,
    run({ workspace }, shapes) {
      const edit = joinShapes(workspace.survey, shapes);
      if (edit) commitEdit(workspace, edit);
      else showInfo(t`They are over ${MAX_JOIN_GAP_METRES} m apart. Join them with the brush.`);
    },
  }),
  createHomestead: defineSelectionCommand({
    id: 'selection.createHomestead',
    label: t`Make a homestead`,
    keys: ['H'],
    Icon: Fence,
    hint: t`Start a compound around these roofs.`,
    appliesTo: ([{ layer }]) => layer === 'buildings',
    run({ workspace }, shapes) {
      const edit = createHomestead(workspace.survey, shapes);
      const homestead = edit.put?.[0];
      if (homestead) commitEdit(workspace, edit, () => selectShapes([homestead]));
      else showInfo(t`They are in a homestead already.`);
    },
  }),
};

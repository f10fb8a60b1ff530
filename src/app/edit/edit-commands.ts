import { Redo2, Undo2 } from 'lucide-react';
import type { Edit } from '../../survey/edit.ts';
import { setClass } from '../../survey/edits/attributes.ts';
import type { Command } from '../commands/command.ts';
import { t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { isGridOpen, showEditedPage } from '../review/grid/grid.ts';
import { showEditedQueueItem } from '../review/review.ts';
import { stopReview } from '../review/review-slice.ts';
import { getSelectedShapes, selectShapes, useSelectionSlice } from './selection.ts';
import { activateTool, setDrawClass, useToolSlice } from './tool-slice.ts';

/** Moves the open review to the shapes that an undo or a redo changed. */
function showChangedShapes(mapView: MapView, edits: readonly Edit[]): void {
  if (isGridOpen()) showEditedPage(edits);
  else showEditedQueueItem(mapView, edits);
}

function undo(mapView: MapView): void {
  const { isDrawing, controller } = useToolSlice.getState();
  if (isDrawing) controller?.undoStep();
  else showChangedShapes(mapView, mapView.workspace.history.undo());
}

/** Cancels one level at a time: the tool's input, then the tool, then the review. */
function cancel(): void {
  const { toolId, controller } = useToolSlice.getState();
  if (controller?.cancel()) return;
  if (toolId === 'select') stopReview();
  else activateTool('select');
}

function applyClass({ workspace: { survey, history } }: MapView, classIndex: number): void {
  const className = survey.settings.classes.at(classIndex)?.name;
  if (className === undefined) return;
  const buildings = getSelectedShapes(survey).filter(({ layer }) => layer === 'buildings');
  if (buildings.length > 0) history.commit(setClass(buildings, className));
  else setDrawClass(className);
}

export const EDIT_COMMANDS = {
  undo: {
    id: 'edit.undo',
    section: 'edit',
    label: t`Undo`,
    keys: ['Ctrl+Z'],
    keyScope: 'history',
    Icon: Undo2,
    isEnabled: ({ workspace }) => useToolSlice.getState().isDrawing || workspace.history.canUndo,
    run: undo,
  },
  redo: {
    id: 'edit.redo',
    section: 'edit',
    label: t`Redo`,
    keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
    keyScope: 'history',
    Icon: Redo2,
    isEnabled: ({ workspace }) => workspace.history.canRedo,
    run: (mapView) => showChangedShapes(mapView, mapView.workspace.history.redo()),
  },
  selectAll: {
    id: 'edit.selectAll',
    section: 'edit',
    label: t`Select all`,
    keys: ['Ctrl+A'],
    run: ({ workspace }) => selectShapes(workspace.survey.listShown(useSelectionSlice.getState().layer)),
  },
  cancel: {
    id: 'edit.cancel',
    section: 'edit',
    label: t`Cancel, or put the tool down`,
    keys: ['Escape'],
    isKeyOnly: true,
    run: cancel,
  },
  applyClass: {
    id: 'edit.applyClass',
    section: 'edit',
    label: t`Class`,
    hint: t`Set its class, or that of what you draw next.`,
    keys: [...'123456789'],
    keysLabel: '1–9',
    isKeyOnly: true,
    run: (mapView, key) => applyClass(mapView, Number(key) - 1),
  },
} satisfies Record<string, Command>;

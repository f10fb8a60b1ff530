import { type DrawTarget, HOMESTEAD_TARGET } from '../../survey/edits/geometry-edit.ts';
import type { Survey } from '../../survey/survey.ts';
import { getOutlinerWorker } from '../click/outliner-client.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import type { MapView } from '../map/map-view.ts';
import { showError, showInfo } from '../notices/notify.ts';
import { advanceAfterDecision } from '../review/review.ts';
import { commitEdit } from './commit-edit.ts';
import { getSelectedShapes, selectShapes, useSelectionSlice } from './selection.ts';
import { getOptionValue, useToolSlice } from './tool-slice.ts';
import { snapToSurvey } from './tools/snapping.ts';
import type { ToolContext } from './tools/tool.ts';

export function getDrawTarget({ settings: { classes } }: Survey): DrawTarget {
  const { layer } = useSelectionSlice.getState();
  const { className } = useToolSlice.getState();
  return layer === 'homesteads'
    ? HOMESTEAD_TARGET
    : { layer, className: (classes.find(({ name }) => name === className) ?? classes[0]).name };
}

/** Connects tools to the app's state. */
export function createToolContext(mapView: MapView, redraw: () => void): ToolContext {
  const { workspace } = mapView;
  const { survey } = workspace;
  return {
    survey,
    getDrawTarget: () => getDrawTarget(survey),
    getOption: getOptionValue,
    commit: (edit) => commitEdit(workspace, edit),
    getSelection: () => getSelectedShapes(survey),
    setSelection: selectShapes,
    outlineRoof: (prompt) => getOutlinerWorker(workspace).call((api) => api.outline(prompt)),
    advanceQueue: () => advanceAfterDecision(mapView),
    showInfo,
    showError,
    renumberAlong: (route) => openDialog('renumber', { route }),
    redraw,
    snap: (event, guides, excludedShapes) =>
      useToolSlice.getState().isSnapping ? snapToSurvey(survey, event, guides, excludedShapes) : undefined,
  };
}

import { ClipboardPaste, Copy, Grid2x2Plus, ListOrdered } from 'lucide-react';
import { transformPoint } from '../../geo/affine.ts';
import type { Point } from '../../geometry/polygon.ts';
import { groupHouseholds, proposeHomesteads } from '../../survey/edits/propose-homesteads.ts';
import { pasteShapes } from '../../survey/edits/transforms.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Command } from '../commands/command.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { runJob } from '../jobs/run-job.ts';
import { formatCount, t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { showInfo } from '../notices/notify.ts';
import { createSlice } from '../state/slice.ts';
import { commitEdit } from './commit-edit.ts';
import { getPointerPosition } from './pointer-events.ts';
import { getSelectedShapes, selectShapes, setActiveLayer } from './selection.ts';

const [useClipboardSlice, setClipboard] = createSlice<{ readonly shapes?: readonly Shape[] }>(
  {},
  { resetsWithWorkspace: true },
);

function paste(mapView: MapView, key?: string): void {
  const { workspace, map } = mapView;
  const { survey } = workspace;
  const viewCentre = transformPoint(survey.crsToGround, map.getView().getCenter() as unknown as Point);
  const centre = (key === undefined ? undefined : getPointerPosition(mapView)) ?? viewCentre;
  const edit = pasteShapes(survey, useClipboardSlice.getState().shapes ?? [], centre);
  const copies = edit.put?.filter(({ layer, id }) => !survey.get(layer, id)) ?? [];
  if (copies.length > 0) commitEdit(workspace, edit, () => selectShapes(copies));
  else showInfo(t`Point at open ground to paste there.`);
}

/** About 0.1 s of work, after which the page can repaint. */
const HOUSEHOLDS_PER_BATCH = 100;

function propose({ workspace: { survey, history } }: MapView): Promise<void> {
  return runJob({ title: t`Proposing homesteads` }, async ({ signal, onProgress }) => {
    const households = groupHouseholds(survey);
    let count = 0;
    for (let start = 0; start < households.length; start += HOUSEHOLDS_PER_BATCH) {
      const edit = proposeHomesteads(survey, households.slice(start, start + HOUSEHOLDS_PER_BATCH));
      history.commit(edit, households);
      count += edit.put?.length ?? 0;
      onProgress({ done: start, total: households.length });
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
    }
    if (count > 0) setActiveLayer('homesteads');
    showInfo(
      count > 0
        ? t`Proposed ${formatCount(count, 'homesteads')}. Check them under Review.`
        : t`No building is left without a homestead to propose.`,
    );
  });
}

export const SURVEY_COMMANDS = {
  copy: {
    id: 'edit.copy',
    section: 'edit',
    label: t`Copy shapes`,
    keys: ['Ctrl+C'],
    Icon: Copy,
    isEnabled: ({ workspace }) => getSelectedShapes(workspace.survey).length > 0,
    run: ({ workspace }) => setClipboard({ shapes: getSelectedShapes(workspace.survey) }),
  },
  paste: {
    id: 'edit.paste',
    section: 'edit',
    label: t`Paste shapes`,
    hint: t`Places the copies at the pointer.`,
    keys: ['Ctrl+V'],
    Icon: ClipboardPaste,
    isEnabled: () => useClipboardSlice.getState().shapes !== undefined,
    run: paste,
  },
  proposeHomesteads: {
    id: 'edit.proposeHomesteads',
    section: 'edit',
    label: t`Propose homesteads`,
    hint: t`Groups the roofs that have no homestead into suggestions.`,
    keys: ['Shift+P'],
    Icon: Grid2x2Plus,
    isEnabled: ({ workspace }) => workspace.survey.buildingCount > 0,
    run: propose,
  },
  renumber: {
    id: 'edit.renumber',
    section: 'edit',
    label: t`Renumber…`,
    hint: t`Gives numbers or codes in order, from a pattern.`,
    Icon: ListOrdered,
    run: () => openDialog('renumber'),
  },
} satisfies Record<string, Command>;

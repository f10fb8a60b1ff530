import { CheckCheck, ChevronLeft, ChevronRight, RotateCcw, ScanSearch, SkipForward, Wand } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import { t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { findErrorsInDataset } from './dataset-jobs.ts';
import { updateTileRecord, useDatasetSlice } from './dataset-slice.ts';
import { getLabelFixes, skipFix } from './fix-slice.ts';
import { createFixEdit } from './label-fixes.ts';
import { createRevertEdit, stepTile } from './open-tile.ts';

const isDatasetOpen = () => useDatasetSlice.getState().tileId !== undefined;

function getCurrentRecord() {
  const { tileId = '', records } = useDatasetSlice.getState();
  return records.get(tileId);
}

function hasErrors(): boolean {
  const { tileId = '', tileErrors } = useDatasetSlice.getState();
  return Boolean(tileErrors.get(tileId)?.errors.length);
}

function takeModelOutline({ workspace }: MapView): void {
  const { current } = getLabelFixes(workspace);
  if (current) workspace.history.commit(createFixEdit(workspace, current));
}

export const DATASET_COMMANDS = {
  next: {
    id: 'dataset.next',
    section: 'dataset',
    label: t`Next tile`,
    keys: ['PageDown', '.'],
    Icon: ChevronRight,
    isEnabled: isDatasetOpen,
    run: () => stepTile(1),
  },
  previous: {
    id: 'dataset.previous',
    section: 'dataset',
    label: t`Previous tile`,
    keys: ['PageUp', ','],
    Icon: ChevronLeft,
    isEnabled: isDatasetOpen,
    run: () => stepTile(-1),
  },
  toggleChecked: {
    id: 'dataset.toggleChecked',
    section: 'dataset',
    label: t`Mark the tile as checked`,
    hint: t`Marks it and opens the next tile, or removes the mark.`,
    keys: ['Shift+D'],
    Icon: CheckCheck,
    isEnabled: isDatasetOpen,
    isActive: () => Boolean(getCurrentRecord()?.isChecked),
    async run() {
      const isChecked = !getCurrentRecord()?.isChecked;
      updateTileRecord(useDatasetSlice.getState().tileId ?? '', { isChecked });
      if (isChecked) await stepTile(1);
    },
  },
  revert: {
    id: 'dataset.revert',
    section: 'dataset',
    label: t`Revert the tile`,
    Icon: RotateCcw,
    isEnabled: () => getCurrentRecord()?.correction !== undefined,
    run: ({ workspace }) => workspace.history.commit(createRevertEdit(workspace.survey)),
  },
  findErrors: {
    id: 'dataset.findErrors',
    section: 'dataset',
    label: t`Find label errors`,
    Icon: ScanSearch,
    isEnabled: () => isDatasetOpen() && !useDatasetSlice.getState().job,
    run() {
      const { session } = useDatasetSlice.getState();
      return session && findErrorsInDataset(session);
    },
  },
  takeOutline: {
    id: 'dataset.takeOutline',
    section: 'dataset',
    label: t`Take the model’s outline`,
    keys: ['Shift+A'],
    Icon: Wand,
    isEnabled: hasErrors,
    run: takeModelOutline,
  },
  skipError: {
    id: 'dataset.skipError',
    section: 'dataset',
    label: t`Next label error`,
    keys: ['Shift+E'],
    Icon: SkipForward,
    isEnabled: hasErrors,
    run: skipFix,
  },
} satisfies Record<string, Command>;

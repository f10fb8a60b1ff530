import { CheckCheck, LayoutGrid, ScanEye } from 'lucide-react';
import type { Command } from '../../commands/command.ts';
import { t } from '../../language/translate.ts';
import { acceptPage, isGridOpen, isPageDisplayed, openGrid } from './grid.ts';
import { showGridPage, useGridSlice } from './grid-slice.ts';

function createPageCommand(offset: number) {
  const getTargetIndex = () => useGridSlice.getState().pageIndex + offset;
  return {
    section: 'grid',
    keyScope: 'global',
    isEnabled: () => isGridOpen() && getTargetIndex() in useGridSlice.getState().pages,
    run: () => showGridPage(getTargetIndex()),
  } as const;
}

export const GRID_COMMANDS = {
  open: {
    id: 'grid.open',
    section: 'review',
    label: t`Check a page at a time`,
    hint: t`A grid of thumbnails. Mark the wrong ones, and accept the rest with one key.`,
    keys: ['Shift+U'],
    Icon: LayoutGrid,
    run: (mapView) => openGrid(mapView, ['suggestions', 'missed', 'edgeCut']),
  },
  openMissed: {
    id: 'grid.openMissed',
    section: 'review',
    label: t`Look at likely missed roofs`,
    Icon: ScanEye,
    run: (mapView) => openGrid(mapView, ['missed']),
  },
  acceptPage: {
    id: 'grid.acceptPage',
    section: 'grid',
    label: t`Accept the page`,
    keys: ['A'],
    keyScope: 'global',
    isDecision: true,
    Icon: CheckCheck,
    isEnabled: () => isGridOpen() && isPageDisplayed(),
    run: acceptPage,
  },
  nextPage: { id: 'grid.nextPage', label: t`Next page`, keys: ['N', 'PageDown'], ...createPageCommand(1) },
  previousPage: {
    id: 'grid.previousPage',
    label: t`Previous page`,
    keys: ['Shift+N', 'PageUp'],
    ...createPageCommand(-1),
  },
} satisfies Record<string, Command>;

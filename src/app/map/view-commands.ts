import { Crosshair, Keyboard, Maximize, Minus, Plus, Search, Table2 } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { useSelectionSlice } from '../edit/selection.ts';
import { t } from '../language/translate.ts';
import { closeTable, showTable, useTableSlice } from '../table/table-slice.ts';
import type { MapView } from './map-view.ts';

const PAN_DIRECTIONS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const PAN_STEP_PIXELS = 160;
/** Focused elements that handle the arrow keys themselves. */
const ARROW_KEY_WIDGETS = '[role=slider], [role=tab], input, .table-rows, .table-rows *';

function zoomBy({ map }: MapView, levels: number): void {
  const view = map.getView();
  view.animate({ zoom: (view.getZoom() ?? 0) + levels, duration: 150 });
}

function panBy({ map }: MapView, direction: readonly number[]): void {
  const view = map.getView();
  view.adjustCenter(direction.map((sign) => sign * PAN_STEP_PIXELS * (view.getResolution() ?? 0)));
}

const isTableOpen = () => useTableSlice.getState().table !== undefined;

export const VIEW_COMMANDS = {
  toggleTable: {
    id: 'view.toggleTable',
    section: 'view',
    label: t`Table`,
    keys: ['T'],
    Icon: Table2,
    isActive: isTableOpen,
    run: () => (isTableOpen() ? closeTable() : showTable(useSelectionSlice.getState().layer)),
  },
  goTo: {
    id: 'view.goTo',
    section: 'view',
    label: t`Go to a coordinate`,
    keys: ['J'],
    Icon: Crosshair,
    run: () => openDialog('goTo'),
  },
  zoomIn: {
    id: 'view.zoomIn',
    section: 'view',
    label: t`Zoom in`,
    keys: ['+', '='],
    Icon: Plus,
    run: (mapView) => zoomBy(mapView, 1),
  },
  zoomOut: {
    id: 'view.zoomOut',
    section: 'view',
    label: t`Zoom out`,
    keys: ['-'],
    Icon: Minus,
    run: (mapView) => zoomBy(mapView, -1),
  },
  showAll: {
    id: 'view.showAll',
    section: 'view',
    label: t`Show the whole image`,
    keys: ['0'],
    Icon: Maximize,
    run: (mapView) => mapView.showAll(),
  },
  pan: {
    id: 'view.pan',
    section: 'view',
    label: t`Move the map`,
    keys: Object.keys(PAN_DIRECTIONS),
    keysLabel: '← ↑ ↓ →',
    isKeyOnly: true,
    isEnabled: () => !document.activeElement?.matches(ARROW_KEY_WIDGETS),
    run: (mapView, key = '') => panBy(mapView, PAN_DIRECTIONS[key]),
  },
  search: {
    id: 'view.search',
    section: 'view',
    label: t`Search`,
    hint: t`Find any command, or a building by its number or owner.`,
    keys: ['Ctrl+K', '/'],
    isKeyOnly: true,
    Icon: Search,
    run: () => openDialog('search'),
  },
  help: {
    id: 'view.help',
    section: 'view',
    label: t`Tools and keys`,
    keys: ['?'],
    Icon: Keyboard,
    run: () => openDialog('help'),
  },
} satisfies Record<string, Command>;

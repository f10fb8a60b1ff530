import { BookUser, Download, Grid2x2, Image, ListChecks, SunMoon } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { exportGeoTiff } from '../export/exports.ts';
import { t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { showTable } from '../table/table-slice.ts';

const hasShapes = ({ workspace: { survey } }: MapView) => survey.buildingCount > 0 || survey.lastNumbers.homesteads > 0;

export const DELIVER_COMMANDS = {
  deliver: {
    id: 'deliver.open',
    section: 'file',
    label: t`Deliver`,
    hint: t`Sheets, tables, and GIS and CAD files`,
    Icon: Download,
    isEnabled: hasShapes,
    run: () => openDialog('deliver'),
  },
  register: {
    id: 'deliver.register',
    section: 'file',
    label: t`Household list`,
    Icon: BookUser,
    run: () => showTable('register'),
  },
  checks: {
    id: 'deliver.checks',
    section: 'review',
    label: t`Checks`,
    Icon: ListChecks,
    run: () => showTable('checks'),
  },
  trainingData: {
    id: 'export.trainingData',
    section: 'file',
    label: t`Training data…`,
    hint: t`Tiles and labels for training a model`,
    Icon: Grid2x2,
    isEnabled: hasShapes,
    run: () => openDialog('trainingData'),
  },
  liftedImage: {
    id: 'export.liftedImage',
    section: 'file',
    label: t`Lifted image`,
    hint: t`A GeoTIFF with shadows lifted as on the map`,
    Icon: Image,
    run: ({ workspace }) => exportGeoTiff(workspace, 'picture'),
  },
  shadowMask: {
    id: 'export.shadowMask',
    section: 'file',
    label: t`Shadow mask`,
    hint: t`A GeoTIFF that is 255 in shadow`,
    Icon: SunMoon,
    run: ({ workspace }) => exportGeoTiff(workspace, 'mask'),
  },
} satisfies Record<string, Command>;

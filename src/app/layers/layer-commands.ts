import { Columns2, EyeOff, FilePlus2, PaintBucket, Tags } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { openEarlierImage } from '../findings/earlier-image.ts';
import { addLayerFiles } from '../import/add-files.ts';
import { t } from '../language/translate.ts';
import { promptForFiles } from '../ui/files.ts';
import { toggleFill, toggleOverlay, useDisplaySlice } from './display-slice.ts';

export const LAYER_COMMANDS = {
  toggleOverlay: {
    id: 'layers.toggleOverlay',
    section: 'view',
    label: t`Hide the outlines`,
    keys: ['Z'],
    Icon: EyeOff,
    isActive: () => useDisplaySlice.getState().isOverlayHidden,
    run: toggleOverlay,
  },
  toggleFill: {
    id: 'layers.toggleFill',
    section: 'view',
    label: t`Fill the outlines`,
    keys: ['F'],
    Icon: PaintBucket,
    isActive: () => useDisplaySlice.getState().isFilled,
    run: toggleFill,
  },
  editClasses: {
    id: 'layers.editClasses',
    section: 'edit',
    label: t`Classes and fields…`,
    Icon: Tags,
    run: () => openDialog('classes'),
  },
  addLayer: {
    id: 'layers.addLayer',
    section: 'file',
    label: t`Add parcels, labels or GNSS points…`,
    Icon: FilePlus2,
    run: async () => addLayerFiles(await promptForFiles()),
  },
  addEarlierImage: {
    id: 'layers.addEarlierImage',
    section: 'file',
    label: t`Swipe against an earlier image…`,
    Icon: Columns2,
    async run({ workspace }) {
      const files = await promptForFiles();
      if (files.length > 0) await openEarlierImage(workspace, files);
    },
  },
} satisfies Record<string, Command>;

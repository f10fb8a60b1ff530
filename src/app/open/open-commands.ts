import { FileImage, FolderOpen, History, Link, Settings } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { pickDirectory, pickFiles } from './FilePicker.tsx';
import { closeImage } from './open-image.ts';

export const OPEN_COMMANDS = {
  files: {
    id: 'open.files',
    section: 'file',
    label: t`An image, a project or a layer…`,
    hint: t`Open`,
    keys: ['Ctrl+O'],
    Icon: FileImage,
    run: pickFiles,
  },
  directory: {
    id: 'open.directory',
    section: 'file',
    label: t`A folder of parts, or a dataset…`,
    hint: t`Open`,
    Icon: FolderOpen,
    run: pickDirectory,
  },
  url: {
    id: 'open.url',
    section: 'file',
    label: t`A web address…`,
    hint: t`Open`,
    Icon: Link,
    run: () => openDialog('url'),
  },
  recent: { id: 'open.recent', section: 'file', label: t`Recent surveys`, Icon: History, run: closeImage },
  settings: {
    id: 'open.settings',
    section: 'file',
    label: t`Settings…`,
    hint: t`Language, theme and cached pyramids.`,
    Icon: Settings,
    run: () => openDialog('settings'),
  },
} satisfies Record<string, Command>;

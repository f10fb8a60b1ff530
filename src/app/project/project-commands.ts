import { FileClock, Save } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import { t } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const canAutosaveToFile = () => 'showSaveFilePicker' in window;

/** Writes the autosave file if there is one. Otherwise, or if that fails, downloads the project. */
export async function saveProject({ backup }: Workspace): Promise<void> {
  const file = backup?.useState.getState().file;
  if (file && (await backup.saveFile())) return showInfo(t`Saved to “${file.handle.name}”.`);
  backup?.download();
  if (backup) showInfo(t`Saved the project. It holds your work, but not the image.`);
}

export const PROJECT_COMMANDS = {
  save: {
    id: 'project.save',
    section: 'file',
    label: t`Save the project`,
    keys: ['Ctrl+S'],
    keyScope: 'global',
    Icon: Save,
    isEnabled: ({ workspace }) => workspace.backup !== undefined,
    run: ({ workspace }) => saveProject(workspace),
  },
  chooseAutosaveFile: {
    id: 'project.chooseAutosaveFile',
    section: 'file',
    label: t`Autosave to a file…`,
    Icon: FileClock,
    isEnabled: ({ workspace }) => workspace.backup !== undefined && canAutosaveToFile(),
    run: ({ workspace }) => workspace.backup?.chooseFile(),
  },
} satisfies Record<string, Command>;

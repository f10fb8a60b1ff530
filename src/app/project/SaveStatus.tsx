import './project.css';
import { Button, Popover, Stack, Text, UnstyledButton } from '@mantine/core';
import { Check, TriangleAlert } from 'lucide-react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { formatNumber, language, t, translateMessage } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import type { Autosave, AutosaveState } from '../workspace/autosave.ts';
import type { Backup, BackupState } from './backup.ts';
import { canAutosaveToFile, PROJECT_COMMANDS } from './project-commands.ts';

function summarizeState({ isPending, error }: AutosaveState, backup: BackupState) {
  const { file, fileError, needsPermission, changeCount, isPersistent } = backup;
  if (file && (fileError || needsPermission)) return { text: t`Autosave to the file is paused`, isAtRisk: true };
  if (file) return { text: changeCount > 0 ? t`Saving…` : t`Saved to ${file.handle.name}`, isAtRisk: false };
  if (error) return { text: t`Not saved`, isAtRisk: true };
  if (changeCount > 0 && !isPersistent)
    return { text: t`Changes only in this browser: ${formatNumber(changeCount)}`, isAtRisk: true };
  return { text: isPending ? t`Saving…` : t`Saved in this browser`, isAtRisk: false };
}

/** Says in the status bar where the work is saved, and offers a safer place. */
export function SaveStatus({ autosave, backup }: { autosave: Autosave; backup: Backup }) {
  const autosaveState = autosave.useState();
  const state = backup.useState();
  const { text, isAtRisk } = summarizeState(autosaveState, state);
  const { file, fileError, needsPermission, savedAt, isPersistent } = state;
  const savedTime = savedAt && new Date(savedAt).toLocaleString(language === 'en' ? undefined : language);
  return (
    <span>
      <Popover position="top" width={320} shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <UnstyledButton
            className="save-status"
            data-testid="save-status"
            data-at-risk={isAtRisk}
            aria-busy={autosaveState.isPending}
          >
            {isAtRisk ? <TriangleAlert size={13} /> : <Check size={13} />} {text}
          </UnstyledButton>
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap="xs" className="wrapping">
            <Text size="sm">
              {isPersistent
                ? t`This browser keeps your work until you clear its site data.`
                : t`This browser may delete your work when its disk runs low. Keep a project file too.`}
            </Text>
            <Text size="sm">{savedTime ? t`Last saved to a file: ${savedTime}.` : t`Never saved to a file.`}</Text>
            {fileError && (
              <Text size="sm" className="problem">
                {translateMessage(fileError)}
              </Text>
            )}
            {file && needsPermission ? (
              <Button size="xs" onClick={() => runAndReportErrors(backup.saveFile)}>
                {t`Resume saving to “${file.handle.name}”`}
              </Button>
            ) : (
              canAutosaveToFile() && (
                <CommandButton command={PROJECT_COMMANDS.chooseAutosaveFile} variant={file ? 'default' : 'filled'} />
              )
            )}
            <CommandButton command={PROJECT_COMMANDS.save} />
            {file && (
              <Button size="xs" variant="default" onClick={backup.unlinkFile}>{t`Stop saving to the file`}</Button>
            )}
          </Stack>
        </Popover.Dropdown>
      </Popover>
    </span>
  );
}

import { Divider, Paper, Stack } from '@mantine/core';
import { CommandIconButton } from '../commands/CommandButton.tsx';
import { t } from '../language/translate.ts';
import { EDIT_COMMANDS } from './edit-commands.ts';
import { ToolOptions } from './ToolOptions.tsx';
import { TOOL_COMMANDS } from './tool-commands.ts';

export function ToolRail() {
  return (
    <div className="floating top-left tools">
      <Paper p={4} shadow="md" role="toolbar" aria-label={t`Tools`} aria-orientation="vertical">
        <Stack gap={1} className="rail">
          {TOOL_COMMANDS.map((command) => (
            <CommandIconButton key={command.id} command={command} tooltipSide="right" />
          ))}
          <Divider my={2} />
          <CommandIconButton command={EDIT_COMMANDS.undo} tooltipSide="right" />
          <CommandIconButton command={EDIT_COMMANDS.redo} tooltipSide="right" />
        </Stack>
      </Paper>
      <ToolOptions />
    </div>
  );
}

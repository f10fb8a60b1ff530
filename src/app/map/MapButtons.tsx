import { Divider, Group, Paper } from '@mantine/core';
import { CommandIconButton } from '../commands/CommandButton.tsx';

import { VIEW_COMMANDS } from './view-commands.ts';

export function MapButtons() {
  return (
    <Paper className="floating bottom-right" p={4} shadow="md">
      <Group gap={1} wrap="nowrap">
        <CommandIconButton command={VIEW_COMMANDS.toggleTable} tooltipSide="top" />
        <CommandIconButton command={VIEW_COMMANDS.goTo} tooltipSide="top" />
        <CommandIconButton command={VIEW_COMMANDS.help} tooltipSide="top" />
        <Divider orientation="vertical" mx={2} />
        <CommandIconButton command={VIEW_COMMANDS.zoomOut} tooltipSide="top" />
        <CommandIconButton command={VIEW_COMMANDS.zoomIn} tooltipSide="top" />
        <CommandIconButton command={VIEW_COMMANDS.showAll} tooltipSide="top" />
      </Group>
    </Paper>
  );
}

import { Button, Menu } from '@mantine/core';
import { ChevronDown, FolderOpen } from 'lucide-react';
import { CommandMenuItem } from '../commands/CommandButton.tsx';
import { t } from '../language/translate.ts';
import { OPEN_COMMANDS } from './open-commands.ts';

export function OpenMenu() {
  return (
    <Menu position="bottom-start" shadow="md">
      <Menu.Target>
        <Button
          variant="default"
          leftSection={<FolderOpen size={16} />}
          rightSection={<ChevronDown size={14} />}
          flex="none"
        >{t`Open`}</Button>
      </Menu.Target>
      <Menu.Dropdown>
        <CommandMenuItem command={OPEN_COMMANDS.files} />
        <CommandMenuItem command={OPEN_COMMANDS.directory} />
        <CommandMenuItem command={OPEN_COMMANDS.url} />
        <Menu.Divider />
        <CommandMenuItem command={OPEN_COMMANDS.recent} />
        <CommandMenuItem command={OPEN_COMMANDS.settings} />
      </Menu.Dropdown>
    </Menu>
  );
}

import { ActionIcon, Group, Menu } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import { CommandButton, CommandMenuItem } from '../commands/CommandButton.tsx';
import { DELIVER_COMMANDS } from '../deliver/deliver-commands.ts';
import { t } from '../language/translate.ts';
import { PROJECT_COMMANDS } from '../project/project-commands.ts';
import { useNextStep } from '../workspace/next-step.ts';

/** The Deliver button, and a menu of the steps before it and of the exports that are no deliverables. */
export function ExportMenu() {
  const isNext = useNextStep() === 'export';
  return (
    <Group gap={4} wrap="nowrap">
      <CommandButton command={DELIVER_COMMANDS.deliver} size="sm" variant={isNext ? 'filled' : 'default'} />
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon size={36} variant="default" aria-label={t`More steps and exports`}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <CommandMenuItem command={DELIVER_COMMANDS.register} />
          <CommandMenuItem command={DELIVER_COMMANDS.checks} />
          <Menu.Divider />
          <CommandMenuItem command={PROJECT_COMMANDS.save} />
          <CommandMenuItem command={DELIVER_COMMANDS.trainingData} />
          <CommandMenuItem command={DELIVER_COMMANDS.liftedImage} />
          <CommandMenuItem command={DELIVER_COMMANDS.shadowMask} />
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}

import { ActionIcon, Button, type ButtonProps, Menu, Text, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Command, formatCommandTitle, getKeysLabel } from './command.ts';
import { useCommand } from './use-command.ts';

const formatTooltip = (command: Command) => [formatCommandTitle(command), command.hint].filter(Boolean).join(': ');

interface CommandIconButtonProps {
  readonly command: Command;
  readonly tooltipSide?: 'top' | 'right' | 'bottom';
  /** Uses a paler active style, for a toggle that is usually on. */
  readonly isSubdued?: boolean;
}

export function CommandIconButton({ command, tooltipSide = 'bottom', isSubdued }: CommandIconButtonProps) {
  const { isEnabled, isActive, run } = useCommand(command);
  const activeVariant = isSubdued ? 'light' : 'filled';
  return (
    <Tooltip label={formatTooltip(command)} position={tooltipSide} offset={10} multiline maw={280}>
      <ActionIcon
        size={35}
        variant={isActive ? activeVariant : 'subtle'}
        color={isActive ? undefined : 'gray'}
        aria-label={command.label}
        aria-pressed={isActive}
        disabled={!isEnabled}
        onClick={run}
      >
        {command.Icon && <command.Icon size={19} />}
      </ActionIcon>
    </Tooltip>
  );
}

/** The key beside a label. Assistive technology reads it from `aria-keyshortcuts` instead. */
export function KeyHint({ command }: { command: Command }) {
  return (
    command.keys && (
      <Text component="kbd" className="key-hint" aria-hidden>
        {getKeysLabel(command)}
      </Text>
    )
  );
}

const getAriaKeys = (command: Command) => command.keys?.[0].replace('Ctrl', 'Control');

interface CommandButtonProps extends ButtonProps {
  readonly command: Command;
  /** Replaces the command's label. */
  readonly children?: ReactNode;
}

export function CommandButton({ command, children = command.label, ...buttonProps }: CommandButtonProps) {
  const { isEnabled, run } = useCommand(command);
  return (
    <Tooltip label={formatTooltip(command)} disabled={!command.hint} openDelay={500} multiline maw={280}>
      <Button
        size="xs"
        variant="default"
        leftSection={command.Icon && <command.Icon size={15} />}
        rightSection={command.keys && <KeyHint command={command} />}
        aria-keyshortcuts={getAriaKeys(command)}
        disabled={!isEnabled}
        onClick={run}
        {...buttonProps}
      >
        {children}
      </Button>
    </Tooltip>
  );
}

export function CommandMenuItem({ command, children = command.label }: { command: Command; children?: ReactNode }) {
  const { isEnabled, run } = useCommand(command);
  return (
    <Menu.Item
      leftSection={command.Icon && <command.Icon size={16} />}
      rightSection={<KeyHint command={command} />}
      aria-keyshortcuts={getAriaKeys(command)}
      disabled={!isEnabled}
      onClick={run}
    >
      {children}
    </Menu.Item>
  );
}

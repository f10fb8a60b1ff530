import { Kbd, Table, Text } from '@mantine/core';
import { t } from '../language/translate.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { getKeysLabel } from './command.ts';
import { COMMANDS } from './registry.ts';
import { SECTION_LABELS } from './section-labels.ts';

export function HelpDialog() {
  const commandsBySection = Map.groupBy(
    COMMANDS.filter(({ keys }) => keys),
    ({ section }) => section,
  );
  return (
    <Dialog title={t`Tools and keys`} size={1080}>
      <div className="help-columns">
        {[...commandsBySection].map(([section, commands]) => (
          <Table key={section} captionSide="top" verticalSpacing={2} withRowBorders={false} mb="sm">
            <Table.Caption ta="left" fw={600} c="inherit">
              {SECTION_LABELS[section]}
            </Table.Caption>
            <Table.Tbody>
              {commands.map((command) => (
                <Table.Tr key={command.id}>
                  <Table.Td w={100} valign="top" className="figures">
                    <Kbd>{getKeysLabel(command)}</Kbd>
                  </Table.Td>
                  <Table.Td>
                    {command.label}
                    <Text size="xs" className="quiet">
                      {command.hint}
                    </Text>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        ))}
      </div>
    </Dialog>
  );
}

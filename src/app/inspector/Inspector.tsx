import { Badge, Group, Text, Title } from '@mantine/core';
import type { Shape } from '../../survey/shape.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { SurveyMeasurements } from '../details/SurveyMeasurements.tsx';
import { useSelection } from '../edit/selection.ts';
import { SELECTION_COMMANDS } from '../edit/selection-commands.ts';
import { formatCount, t, translateMessage } from '../language/translate.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { formatShapeTitle } from '../ui/shape-title.ts';
import { AttributeFields } from './AttributeFields.tsx';
import { Measurements } from './Measurements.tsx';

const { accept, delete: deleteCommand, ...RESHAPE_COMMANDS } = SELECTION_COMMANDS;

/** Details of the selected shapes. A command that does not apply is disabled, so that no button moves under the pointer. */
export function Inspector() {
  const shapes = useSelection();
  if (shapes.length === 0)
    return <Text size="sm" className="quiet" p="sm">{t`Click a building to see and change its details.`}</Text>;
  return (
    <section aria-label={t`Selection`}>
      <SidebarSection>
        <Heading shapes={shapes} />
        <div className="action-grid">
          <CommandButton command={accept} variant="filled" />
          <CommandButton command={deleteCommand} />
        </div>
        <Measurements shapes={shapes} />
      </SidebarSection>
      <SidebarSection title={t`Details`}>
        <AttributeFields shapes={shapes} />
      </SidebarSection>
      {shapes.length === 1 && <SurveyMeasurements shape={shapes[0]} />}
      <SidebarSection title={t`Outline`}>
        <div className="action-grid">
          {Object.values(RESHAPE_COMMANDS).map((command) => (
            <CommandButton key={command.id} command={command} />
          ))}
        </div>
      </SidebarSection>
    </section>
  );
}

function Heading({ shapes }: { shapes: readonly Shape[] }) {
  const [shape] = shapes;
  return (
    <Group justify="space-between" wrap="nowrap">
      <Title order={2} size="h5">
        {shapes.length === 1 ? formatShapeTitle(shape) : formatCount(shapes.length, shape.layer)}
      </Title>
      {shapes.length === 1 && (
        <Badge variant="dot" tt="none" fw={500} color={shape.status === 'suggested' ? 'yellow.5' : 'cyan.5'}>
          {translateMessage({ code: `status.${shape.status}` })}
        </Badge>
      )}
    </Group>
  );
}

import { Button, Group, List, Text } from '@mantine/core';
import type { Shape } from '../../survey/shape.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t, translateName } from '../language/translate.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { formatShapeTitle } from '../ui/shape-title.ts';

const MAX_LISTED_SHAPES = 8;

function describeShape(shape: Shape): string {
  const values = Object.entries(shape.attributes).map(([name, value]) => `${translateName(name)}: ${value}`);
  return [formatShapeTitle(shape), ...values].join(' · ');
}

export function SwallowDialog({ shapes, onConfirm }: { shapes: readonly Shape[]; onConfirm(): void }) {
  const confirm = () => {
    closeDialog();
    onConfirm();
  };
  return (
    <Dialog title={t`Delete shapes that have details?`} onSubmit={confirm}>
      <Text size="sm">{t`This edit leaves nothing of these, and their details go with them:`}</Text>
      <List size="sm" className="wrapping">
        {shapes.slice(0, MAX_LISTED_SHAPES).map((shape) => (
          <List.Item key={shape.id}>{describeShape(shape)}</List.Item>
        ))}
        {shapes.length > MAX_LISTED_SHAPES && (
          <List.Item>{t`and ${shapes.length - MAX_LISTED_SHAPES} others`}</List.Item>
        )}
      </List>
      <Group justify="end">
        <Button variant="default" onClick={closeDialog} data-autofocus>{t`Cancel`}</Button>
        <Button type="submit" color="red.8">{t`Delete them`}</Button>
      </Group>
    </Dialog>
  );
}

import './opening-overlay.css';
import { Button, Group, Loader, Overlay, Paper, Text } from '@mantine/core';
import { t } from '../language/translate.ts';
import { useOpeningSlice } from './opening-slice.ts';

export function OpeningOverlay() {
  const opening = useOpeningSlice((state) => !state.prompt && state.opening);
  if (!opening) return null;
  return (
    <Overlay className="opening-overlay" fixed center backgroundOpacity={0.35}>
      <Paper p="lg" shadow="md" role="status">
        <Group wrap="nowrap">
          <Loader size="sm" />
          <Text>{opening.label}</Text>
          <Button size="xs" variant="default" onClick={opening.cancel}>
            {t`Cancel`}
          </Button>
        </Group>
      </Paper>
    </Overlay>
  );
}

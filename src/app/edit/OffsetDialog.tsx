import { Button, Group, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { offsetShapes } from '../../survey/edits/reshaping.ts';
import type { Shape } from '../../survey/shape.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { readPreference, writePreference } from '../preferences.ts';
import { Dialog } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';

const MAX_METRES = 50;

export function OffsetDialog({
  workspace: { survey, history },
  shapes,
}: {
  workspace: Workspace;
  shapes: readonly Shape[];
}) {
  const [metres, setMetres] = useState<number | string>(Number(readPreference('offset') ?? -0.3));
  const submit = () => {
    if (!(Math.abs(Number(metres)) <= MAX_METRES)) return;
    writePreference('offset', String(metres));
    history.commit(
      offsetShapes(
        survey,
        shapes.flatMap(({ layer, id }) => survey.get(layer, id) ?? []),
        Number(metres),
      ),
    );
    closeDialog();
  };
  return (
    <Dialog title={t`Offset`} size="xs" onSubmit={submit}>
      <NumberInput
        label={t`Distance in metres`}
        description={t`A negative one goes inwards, and takes the eaves off`}
        value={metres}
        onChange={setMetres}
        onFocus={({ currentTarget }) => currentTarget.select()}
        min={-MAX_METRES}
        max={MAX_METRES}
        step={0.05}
        required
        data-autofocus
      />
      <Group justify="end">
        <Button type="submit">{t`Move the walls`}</Button>
      </Group>
    </Dialog>
  );
}

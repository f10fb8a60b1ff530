import { Button, Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import { transformPoint } from '../../geo/affine.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { MapView } from './map-view.ts';

export function GoToDialog({ mapView }: { mapView: MapView }) {
  const { image, survey } = mapView.workspace;
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const go = async () => {
    const { parsePosition } = await import('../../formats/table/point-reading.ts');
    const place = parsePosition(text, image, survey.settings.datumShift ?? undefined);
    if (!place) throw new Error(t`That is not a place on this image.`);
    mapView.flyTo([[[transformPoint(survey.crsToGround, place)]]]);
    closeDialog();
  };
  return (
    <Dialog
      title={t`Go to a coordinate`}
      size="sm"
      onSubmit={() => go().catch((error) => setProblem(formatError(error)))}
    >
      <TextInput
        label={t`Coordinates`}
        description={t`In ${image.placement.crs.name} or in degrees, in either order`}
        value={text}
        onChange={({ currentTarget }) => setText(currentTarget.value)}
        required
        data-autofocus
      />
      <ErrorText text={problem} />
      <Group justify="end">
        <Button type="submit">{t`Go`}</Button>
      </Group>
    </Dialog>
  );
}

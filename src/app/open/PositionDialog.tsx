import { Button, Group, NumberInput, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { PIXEL_SIZE_LIMITS } from '../../raster/pixel-size.ts';
import { t } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { GeoreferencePrompt } from './opening-slice.ts';

const [MIN_PIXEL_SIZE, MAX_PIXEL_SIZE] = PIXEL_SIZE_LIMITS;

type InputValue = number | string;

export function PositionDialog({
  prompt: { fileInfo, previousOverride, answer, decline },
}: {
  prompt: GeoreferencePrompt;
}) {
  // A world file's step is most often in metres.
  const declaredPixelSize =
    fileInfo.step && fileInfo.step >= MIN_PIXEL_SIZE ? Number(fileInfo.step.toPrecision(6)) : '';
  const [pixelSize, setPixelSize] = useState<InputValue>(previousOverride?.pixelSize ?? declaredPixelSize);
  const [crs, setCrs] = useState(previousOverride?.crs ?? '');
  const [easting, setEasting] = useState<InputValue>(previousOverride?.origin?.[0] ?? '');
  const [northing, setNorthing] = useState<InputValue>(previousOverride?.origin?.[1] ?? '');
  const [error, setError] = useState<string>();

  const hasCoordinates = fileInfo.step !== undefined;
  const hasCrs = crs.trim() !== '';
  const needsSize = !(hasCoordinates && hasCrs);
  const needsCorner = hasCrs && !hasCoordinates;
  const submit = () => {
    const size = Number(pixelSize);
    if (needsSize && !(size >= MIN_PIXEL_SIZE && size <= MAX_PIXEL_SIZE))
      return setError(t`A pixel must be from ${MIN_PIXEL_SIZE} to ${MAX_PIXEL_SIZE} m.`);
    answer({
      pixelSize: needsSize ? size : undefined,
      crs: hasCrs ? crs : undefined,
      origin: needsCorner ? [Number(easting), Number(northing)] : undefined,
    }).catch((reason) => setError(formatError(reason)));
  };

  return (
    <Dialog title={t`Where is this image?`} onClose={decline} closeOnClickOutside={false} onSubmit={submit}>
      <Text size="sm" className="wrapping">
        {hasCoordinates
          ? t`“${fileInfo.name}” has coordinates, but does not name their system.`
          : t`“${fileInfo.name}” does not say where it lies.`}{' '}
        {t`If it came with a world file, a .prj or an .aux.xml, cancel and choose those together with it.`}
      </Text>
      <NumberInput
        label={t`Pixel size in metres`}
        description={t`The ground sampling distance in the flight’s report`}
        placeholder="0.05"
        value={pixelSize}
        onChange={setPixelSize}
        required={needsSize}
        disabled={!needsSize}
        hideControls
        data-autofocus
      />
      <TextInput
        label={t`Coordinate system, if you know it`}
        description={t`Without one, areas are right but exports are on a local grid`}
        placeholder="EPSG:4542"
        value={crs}
        onChange={({ currentTarget }) => setCrs(currentTarget.value)}
      />
      {needsCorner && (
        <Group grow>
          <NumberInput
            label={t`Easting of the left edge`}
            value={easting}
            onChange={setEasting}
            required
            hideControls
          />
          <NumberInput
            label={t`Northing of the top edge`}
            value={northing}
            onChange={setNorthing}
            required
            hideControls
          />
        </Group>
      )}
      <ErrorText text={error} />
      <Group justify="end" mt="xs">
        <Button variant="default" onClick={decline}>{t`Cancel`}</Button>
        <Button type="submit">{t`Open the image`}</Button>
      </Group>
    </Dialog>
  );
}

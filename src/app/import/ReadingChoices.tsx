import { Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useState } from 'react';
import { getZonePrefix } from '../../formats/vector/coordinate-reading.ts';
import type { ImportChoices } from '../../operations/import/choices.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { ShiftInput } from '../export/ShiftInput.tsx';
import { t } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import { ErrorText } from '../ui/Dialog.tsx';
import type { ChoicesProps } from './ContentChoices.tsx';

const ENCODINGS = [
  'UTF-8',
  'GBK',
  'Big5',
  'UTF-16LE',
  'UTF-16BE',
  'Windows-1252',
  'Windows-1250',
  'Windows-1251',
  'Windows-1256',
  'Windows-874',
  'Shift_JIS',
  'EUC-KR',
];
const TYPING_DELAY_MS = 500;

interface ReadingChoicesProps extends ChoicesProps {
  readonly image: ImageInfo;
  /** Called with true while a text field holds something that `choices` does not. */
  onEditing(isEditing: boolean): void;
}

/** How the file's bytes and numbers are interpreted. */
export function ReadingChoices({ image, preview, choices, onChange, onEditing }: ReadingChoicesProps) {
  const { kind } = preview;
  const { fileCrs, axisOrder = 'xy', zonePrefix, angleFormat } = preview.choices;
  const [crsText, setCrsText] = useState('');
  const [shiftText, setShiftText] = useState(choices.shift?.join(', ') ?? '');
  const [textError, setTextError] = useState<string>();
  // The guesses belong together, so changing one of them keeps the others.
  const changeReading = (change: ImportChoices) => onChange({ fileCrs, axisOrder, zonePrefix, ...change });

  const applyTexts = useDebouncedCallback(async (crs: string, shift: string) => {
    const [{ parseCrs }, { parseDatumShift }] = await Promise.all([
      import('../../geo/crs-text.ts'),
      import('../../geo/transformer.ts'),
    ]);
    try {
      const reading = crs.trim()
        ? { fileCrs: parseCrs(crs) }
        : { fileCrs: undefined, axisOrder: undefined, zonePrefix: undefined };
      onChange({ ...reading, shift: shift.trim() ? parseDatumShift(shift) : undefined });
      setTextError(undefined);
      onEditing(false);
    } catch (error) {
      setTextError(formatError(error));
    }
  }, TYPING_DELAY_MS);
  const editTexts = (crs: string, shift: string) => {
    setCrsText(crs);
    setShiftText(shift);
    onEditing(true);
    applyTexts(crs, shift);
  };

  const crsName = fileCrs?.name ?? preview.crsName;
  const imageZone = getZonePrefix(image.placement.pixelToCrs[0]);
  const zoneOptions = [
    { value: '', label: t`As in the file` },
    { value: 'remove', label: t`Remove it` },
    ...(imageZone > 0 ? [{ value: String(imageZone), label: t`Add ${imageZone}` }] : []),
  ];
  return (
    <>
      {kind !== 'mask' && (
        <NativeSelect
          size="xs"
          label={t`Text encoding`}
          data={[{ value: '', label: t`As the file declares, or UTF-8` }, ...ENCODINGS]}
          value={choices.encoding ?? ''}
          onChange={({ currentTarget }) =>
            onChange({
              encoding: currentTarget.value || undefined,
              layerNames: undefined,
              classField: undefined,
              classNames: undefined,
            })
          }
        />
      )}
      {!preview.isInPixels && (
        <>
          <TextInput
            size="xs"
            className="import-crs"
            label={t`The file’s coordinate system`}
            placeholder={crsName && (preview.isCrsGuessed ? t`${crsName} (a guess)` : crsName)}
            value={crsText}
            onChange={({ currentTarget }) => editTexts(currentTarget.value, shiftText)}
          />
          <Group grow gap="xs" align="end">
            {kind !== 'points' && (
              <NativeSelect
                size="xs"
                label={t`Axis order`}
                data={[
                  { value: 'xy', label: t`East, then north` },
                  { value: 'yx', label: t`North, then east` },
                ]}
                value={axisOrder}
                onChange={({ currentTarget }) => changeReading({ axisOrder: currentTarget.value as typeof axisOrder })}
              />
            )}
            {angleFormat ? (
              <NativeSelect
                size="xs"
                label={t`Angles`}
                data={[
                  { value: 'decimal', label: t`Degrees` },
                  { value: 'packed', label: 'dd.mmss' },
                ]}
                value={angleFormat}
                onChange={({ currentTarget }) =>
                  changeReading({ angleFormat: currentTarget.value as typeof angleFormat })
                }
              />
            ) : (
              <NativeSelect
                size="xs"
                label={t`Zone number before eastings`}
                data={zoneOptions}
                value={String(zonePrefix ?? '')}
                onChange={({ currentTarget: { value } }) =>
                  changeReading({ zonePrefix: value === 'remove' ? value : Number(value) || undefined })
                }
              />
            )}
          </Group>
        </>
      )}
      {(shiftText !== '' || preview.error?.code === 'crs.datumShiftRequired') && (
        <ShiftInput value={shiftText} onChange={(text) => editTexts(crsText, text)} />
      )}
      <ErrorText text={textError} />
    </>
  );
}

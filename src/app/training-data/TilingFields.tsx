import { Checkbox, NumberInput, type NumberInputProps, SimpleGrid } from '@mantine/core';
import type { TilingOptions } from '../../formats/dataset/tiling/options.ts';
import { t } from '../language/translate.ts';

interface TilingFieldsProps {
  readonly tiling: TilingOptions;
  readonly isVoc: boolean;
  onChange(change: Partial<TilingOptions>): void;
}

const toHundredths = (value: number) => Number((100 * value).toPrecision(12));

export function TilingFields({ tiling, isVoc, onChange }: TilingFieldsProps) {
  const renderCheckbox = (label: string, key: 'isLifted' | 'augments' | 'hasHomesteads') => (
    <Checkbox label={label} checked={tiling[key]} onChange={() => onChange({ [key]: !tiling[key] })} />
  );
  return (
    <>
      <SimpleGrid cols={4}>
        <BoundedNumberInput
          label={t`Tile size`}
          min={32}
          max={4096}
          allowDecimal={false}
          defaultValue={tiling.size}
          onValid={(size) => size && onChange({ size })}
        />
        <BoundedNumberInput
          label={t`Stride`}
          min={16}
          max={8192}
          allowDecimal={false}
          defaultValue={tiling.stride}
          onValid={(stride) => stride && onChange({ stride })}
        />
        <BoundedNumberInput
          label={t`Pixel size, cm`}
          min={1}
          max={1000}
          placeholder={t`The image’s own`}
          defaultValue={tiling.metresPerPixel && toHundredths(tiling.metresPerPixel)}
          onValid={(centimetres) => onChange({ metresPerPixel: centimetres && centimetres / 100 })}
        />
        <BoundedNumberInput
          label={t`Empty tiles, %`}
          min={0}
          max={100}
          defaultValue={toHundredths(tiling.emptyFraction)}
          onValid={(percent = 0) => onChange({ emptyFraction: percent / 100 })}
        />
      </SimpleGrid>
      <SimpleGrid cols={2} verticalSpacing="xs">
        {renderCheckbox(t`Add flips and turns to the training split`, 'augments')}
        {renderCheckbox(t`Lift the shadows in the tiles`, 'isLifted')}
        {renderCheckbox(t`Homesteads as a class`, 'hasHomesteads')}
        <Checkbox
          label={t`Name the folder VOC2007`}
          disabled={!isVoc}
          checked={tiling.year === 2007}
          onChange={() => onChange({ year: tiling.year === 2007 ? 2012 : 2007 })}
        />
      </SimpleGrid>
    </>
  );
}

/** Reports only an empty value or one within the limits, and not each number typed on the way to it. */
function BoundedNumberInput({
  onValid,
  min = 0,
  max = 0,
  ...props
}: NumberInputProps & { onValid(value?: number): void }) {
  const onChange = (typed: number | string) =>
    typed === '' ? onValid() : Number(typed) >= min && Number(typed) <= max && onValid(Number(typed));
  return <NumberInput {...props} min={min} max={max} hideControls onChange={onChange} />;
}

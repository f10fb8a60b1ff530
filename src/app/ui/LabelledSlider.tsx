import { Group, Slider, Text } from '@mantine/core';

interface LabelledSliderProps {
  readonly label: string;
  readonly text: string;
  readonly min: number;
  readonly max: number;
  readonly step?: number;
  readonly value: number;
  onChange(value: number): void;
  onChangeEnd?(value: number): void;
}

/** A slider with its name and value. */
export function LabelledSlider({ label, text, step = 0.01, ...slider }: LabelledSliderProps) {
  return (
    <div>
      <Group justify="space-between" mb={2}>
        <Text size="sm">{label}</Text>
        <Text size="sm" className="figures quiet">
          {text}
        </Text>
      </Group>
      <Slider {...slider} size="sm" step={step} label={null} thumbLabel={label} thumbValueText={text} />
    </div>
  );
}

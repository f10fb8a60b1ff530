import { Button, Group, NativeSelect, Paper, SegmentedControl, Slider, Text, Tooltip } from '@mantine/core';
import type { LayerName } from '../../survey/shape.ts';
import { CommandIconButton } from '../commands/CommandButton.tsx';
import { formatCommandTitle } from '../commands/command.ts';
import { t, translateName } from '../language/translate.ts';
import { useSurvey } from '../state/use-survey.ts';
import { setActiveLayer, useSelectionSlice } from './selection.ts';
import { TOOL_OPTION_COMMANDS } from './tool-commands.ts';
import { getDrawTarget } from './tool-context.ts';
import { getOptionValue, setDrawClass, setOptionValue, useToolSlice } from './tool-slice.ts';
import { TOOLS } from './tools/index.ts';
import type { NumberOption } from './tools/tool.ts';

/** The active layer, snapping, and the options that the active tool declares. */
export function ToolOptions() {
  const { hasClassOption, options = [] } = useToolSlice(({ toolId }) => TOOLS[toolId]);
  const layer = useSelectionSlice((state) => state.layer);
  return (
    <Paper p={4} shadow="md">
      <Group gap={6}>
        <Tooltip label={formatCommandTitle(TOOL_OPTION_COMMANDS.switchLayer)} position="bottom">
          <SegmentedControl
            size="xs"
            aria-label={t`Layer`}
            value={layer}
            onChange={(value) => setActiveLayer(value as LayerName)}
            data={[
              { value: 'buildings', label: t`Buildings` },
              { value: 'homesteads', label: t`Homesteads` },
            ]}
          />
        </Tooltip>
        <CommandIconButton command={TOOL_OPTION_COMMANDS.toggleSnapping} isSubdued />
        {hasClassOption && layer === 'buildings' && <ClassOption />}
        {options.map((option) => (
          <OptionSlider key={option.id} option={option} />
        ))}
        <DrawingButtons />
      </Group>
    </Paper>
  );
}

/** Enter and Escape as buttons, for touch and pen. */
function DrawingButtons() {
  const { isDrawing, controller } = useToolSlice();
  if (!isDrawing || !controller) return null;
  return (
    <Group className="touch-only" gap={6} wrap="nowrap">
      <Button size="xs" px="xs" onClick={controller.finish}>{t`Finish`}</Button>
      <Button size="xs" px="xs" variant="default" onClick={controller.cancel}>{t`Cancel`}</Button>
    </Group>
  );
}

function ClassOption() {
  useToolSlice((state) => state.className);
  const classes = useSurvey(({ settings }) => settings.classes);
  const { className } = useSurvey(getDrawTarget);
  return (
    <NativeSelect
      size="xs"
      maw={112}
      aria-label={t`Class to draw`}
      data={classes.map(({ name }) => ({ value: name, label: translateName(name) }))}
      value={className}
      onChange={({ currentTarget }) => {
        setDrawClass(currentTarget.value);
        currentTarget.blur();
      }}
    />
  );
}

function OptionSlider({ option }: { option: NumberOption }) {
  const { label, unit, values } = option;
  const value = useToolSlice(() => getOptionValue(option));
  return (
    <>
      <Slider
        w={70}
        min={0}
        max={values.length - 1}
        value={values.indexOf(value)}
        onChange={(index) => setOptionValue(option, values[index])}
        label={null}
        thumbLabel={label}
        thumbValueText={`${value} ${unit}`}
      />
      <Text size="sm" w={46} className="figures">
        {value} {unit}
      </Text>
    </>
  );
}

import { Magnet } from 'lucide-react';
import { clamp } from '../../geometry/numbers.ts';
import type { Command } from '../commands/command.ts';
import { t } from '../language/translate.ts';
import { setActiveLayer, useSelectionSlice } from './selection.ts';
import { activateTool, getOptionValue, setOptionValue, toggleSnapping, useToolSlice } from './tool-slice.ts';
import { TOOLS, type ToolId } from './tools/index.ts';

export const TOOL_COMMANDS = (Object.keys(TOOLS) as ToolId[]).map((toolId): Command => {
  const { label, hint, key, Icon } = TOOLS[toolId];
  return {
    id: `tool.${toolId}`,
    section: 'tools',
    label,
    hint,
    keys: [key],
    Icon,
    isActive: () => useToolSlice.getState().toolId === toolId,
    run: () => activateTool(toolId),
  };
});

const getFirstOption = () => TOOLS[useToolSlice.getState().toolId].options?.[0];

function stepFirstOption(step: number): void {
  const option = getFirstOption();
  if (!option) return;
  const index = clamp(option.values.indexOf(getOptionValue(option)) + step, 0, option.values.length - 1);
  setOptionValue(option, option.values[index]);
}

export const TOOL_OPTION_COMMANDS = {
  switchLayer: {
    id: 'tool.switchLayer',
    section: 'tools',
    label: t`Buildings or homesteads`,
    keys: ['Shift+H'],
    run: () => setActiveLayer(useSelectionSlice.getState().layer === 'buildings' ? 'homesteads' : 'buildings'),
  },
  toggleSnapping: {
    id: 'tool.toggleSnapping',
    section: 'tools',
    label: t`Snap`,
    hint: t`To corners, walls, points and right angles. Alt holds it off.`,
    keys: ['Shift+S'],
    Icon: Magnet,
    isActive: () => useToolSlice.getState().isSnapping,
    run: toggleSnapping,
  },
  decreaseSize: {
    id: 'tool.decreaseSize',
    section: 'tools',
    label: t`Smaller brush`,
    keys: ['['],
    isEnabled: () => getFirstOption() !== undefined,
    run: () => stepFirstOption(-1),
  },
  increaseSize: {
    id: 'tool.increaseSize',
    section: 'tools',
    label: t`Larger brush`,
    keys: [']'],
    isEnabled: () => getFirstOption() !== undefined,
    run: () => stepFirstOption(1),
  },
} satisfies Record<string, Command>;

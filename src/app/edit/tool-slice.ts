import { revealLayer } from '../layers/display-slice.ts';
import { createSlice } from '../state/slice.ts';
import { useSelectionSlice } from './selection.ts';
import type { ToolId } from './tools/index.ts';
import type { NumberOption } from './tools/tool.ts';

/** The commands' handle on the active tool's session. */
export interface ToolController {
  /** Removes the last point of an unfinished path. */
  undoStep(): void;
  /** Completes the input, as Enter does. */
  finish(): void;
  /** Returns whether there was anything to cancel. */
  cancel(): boolean;
}

interface ToolState {
  readonly toolId: ToolId;
  readonly controller?: ToolController;
  /** Whether the active tool has unfinished input. */
  readonly isDrawing: boolean;
  /** Class of the buildings that are drawn next. */
  readonly className?: string;
  readonly isSnapping: boolean;
  /** By option id. An absent option has its default value. */
  readonly optionValues: Readonly<Record<string, number>>;
}

const [useToolSlice, setState] = createSlice<ToolState>(
  { toolId: 'select', isDrawing: false, isSnapping: true, optionValues: {} },
  { resetsWithWorkspace: true },
);

export { useToolSlice };

export function activateTool(toolId: ToolId): void {
  setState({ toolId });
  revealLayer(useSelectionSlice.getState().layer);
}

export const setToolController = (controller: ToolController) => setState({ controller });

export const setIsDrawing = (isDrawing: boolean) => setState({ isDrawing });

export const setDrawClass = (className: string) => setState({ className });

export const toggleSnapping = () => setState(({ isSnapping }) => ({ isSnapping: !isSnapping }));

export const getOptionValue = ({ id, defaultValue }: NumberOption) =>
  useToolSlice.getState().optionValues[id] ?? defaultValue;

export const setOptionValue = ({ id }: NumberOption, value: number) =>
  setState(({ optionValues }) => ({ optionValues: { ...optionValues, [id]: value } }));

import type { LucideIcon } from 'lucide-react';
import type { PromptedOutline } from '../../../detection/click/outliner.ts';
import type { Prompt } from '../../../detection/click/prompt.ts';
import type { Point, Polygon, Segment } from '../../../geometry/polygon.ts';
import type { Edit } from '../../../survey/edit.ts';
import type { DrawTarget } from '../../../survey/edits/geometry-edit.ts';
import type { Shape } from '../../../survey/shape.ts';
import type { Survey } from '../../../survey/survey.ts';

// Tools do not depend on the map or on the app's state. All positions are ground coordinates, in metres.

export interface ToolPointerEvent {
  readonly position: Point;
  /** Hit-test tolerance around the pointer, in ground metres. */
  readonly hitToleranceMetres: number;
  readonly isShift?: boolean;
  readonly isAlt?: boolean;
  /** Ctrl, or Cmd on macOS. */
  readonly isCtrl?: boolean;
}

/** A numeric setting, shown as a slider while its tool is active. */
export interface NumberOption {
  readonly id: string;
  readonly label: string;
  readonly unit: string;
  /** The allowed values, ascending. */
  readonly values: readonly number[];
  readonly defaultValue: number;
}

export interface ToolContext {
  readonly survey: Survey;
  getDrawTarget(): DrawTarget;
  getOption(option: NumberOption): number;
  commit(edit: Edit): void;
  getSelection(): Shape[];
  setSelection(shapes: readonly Shape[]): void;
  /** Undefined if no target is in range. `excludedShapes` are the shapes being edited. */
  snap(event: ToolPointerEvent, guides?: readonly Segment[], excludedShapes?: readonly Shape[]): Point | undefined;
  outlineRoof(prompt: Prompt): Promise<PromptedOutline | undefined>;
  /** Shows the review queue's next shape, if the current one has been decided. */
  advanceQueue(): void;
  showInfo(text: string): void;
  showError(error: unknown): void;
  /** Asks for the options of renumbering along `route`. */
  renumberAlong(route: readonly Point[]): void;
  /** Requests a new preview after asynchronous work. Input events do so by themselves. */
  redraw(): void;
}

export interface ToolPreview {
  readonly polygons?: readonly Polygon[];
  readonly path?: readonly Point[];
  readonly handles?: readonly Point[];
  /** Handles that insert a corner. */
  readonly midpoints?: readonly Point[];
  readonly labels?: readonly { readonly position: Point; readonly text: string }[];
  readonly rotationHandle?: Point;
  readonly snappedTo?: Point;
  /** The line under the pointer that a press would act on. */
  readonly highlight?: readonly Point[];
  readonly cursor?: 'pointer' | 'move' | 'progress';
  readonly colour?: string;
}

/** The state of the active tool. A boolean result says whether the tool consumed the event. */
export interface ToolSession {
  hover?(event: ToolPointerEvent): void;
  /** Dragging pans the map unless the tool consumes the press. */
  press?(event: ToolPointerEvent): boolean;
  drag?(event: ToolPointerEvent): void;
  release?(): void;
  click?(event: ToolPointerEvent): void;
  doubleClick?(event: ToolPointerEvent): void;
  key?(keyCombination: string): boolean;
  isDrawing?(): boolean;
  /** Removes the last step of unfinished input. */
  undo?(): void;
  cancel(): boolean;
  /** `hitToleranceMetres` scales handles to the current zoom and pointer type. */
  getPreview(hitToleranceMetres: number): ToolPreview;
}

export interface Tool {
  readonly label: string;
  readonly key: string;
  readonly Icon: LucideIcon;
  /** Usage instructions, for the status bar and the help. */
  readonly hint: string;
  /** Whether the tool creates buildings, and so offers a choice of class. */
  readonly hasClassOption?: boolean;
  /** The keys [ and ] step through the first option. */
  readonly options?: readonly NumberOption[];
  start(context: ToolContext): ToolSession;
}

import type { LucideIcon } from 'lucide-react';
import type { MapView } from '../map/map-view.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import type { KeyScope } from './keyboard.ts';

export type CommandSection = 'tools' | 'selection' | 'edit' | 'review' | 'grid' | 'view' | 'file' | 'dataset';

/** One user action. Its keys, buttons, menu items, tooltips, help row and search entry all derive from this. */
export interface Command {
  readonly id: string;
  readonly section: CommandSection;
  readonly label: string;
  readonly hint?: string;
  readonly Icon?: LucideIcon;
  /** Key combinations such as `Ctrl+Z`, `Shift+N` or `?`. The first one is displayed. */
  readonly keys?: readonly string[];
  /** Displayed instead of the first key, for a range of keys. */
  readonly keysLabel?: string;
  /** Defaults to `map`. */
  readonly keyScope?: KeyScope;
  /** Omits the command from the search, for example because it depends on the pressed key. */
  readonly isKeyOnly?: boolean;
  /**
   * Ignores the second click of a double-click and key repeats, which would decide on shapes that the user has not seen.
   * Defaults to true for the `selection` section.
   */
  readonly isDecision?: boolean;
  isEnabled?(mapView: MapView): boolean;
  /** The state of a toggle. */
  isActive?(mapView: MapView): boolean;
  /** `key` is the pressed combination, if the keyboard invoked the command. */
  run(mapView: MapView, key?: string): unknown;
}

export const isDecision = (command: Command) => command.isDecision ?? command.section === 'selection';

export const isCommandEnabled = (command: Command, mapView: MapView) => command.isEnabled?.(mapView) ?? true;

/** Does nothing while the command is disabled, and shows any error. */
export function runCommand(command: Command, mapView: MapView, key?: string): void {
  if (isCommandEnabled(command, mapView)) void runAndReportErrors(() => command.run(mapView, key));
}

export const getKeysLabel = ({ keys, keysLabel }: Command) =>
  keysLabel ?? keys?.[0].replace('Delete', 'Del').replace('Escape', 'Esc');

/** For example “Undo (Ctrl+Z)”. */
export const formatCommandTitle = (command: Command) =>
  command.keys ? `${command.label} (${getKeysLabel(command)})` : command.label;

import { useMapView } from '../map/map-view-context.ts';
import { useDerivedState } from '../state/slice.ts';
import { type Command, isCommandEnabled, isDecision, runCommand } from './command.ts';

/** Binds a command to the open map, and tracks whether it is enabled and active. */
export function useCommand(command: Command) {
  const mapView = useMapView();
  const state = useDerivedState(() => ({
    isEnabled: isCommandEnabled(command, mapView),
    isActive: command.isActive?.(mapView),
  }));

  const run = (event?: { detail: number }) => {
    if (!isDecision(command) || (event?.detail ?? 0) < 2) runCommand(command, mapView);
  };
  return { ...state, run };
}

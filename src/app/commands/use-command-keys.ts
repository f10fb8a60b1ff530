import { useWindowEvent } from '@mantine/hooks';
import { useRef } from 'react';
import type { MapView } from '../map/map-view.ts';
import { isCommandEnabled, isDecision, runCommand } from './command.ts';
import { getKeyCombination, isInKeyScope } from './keyboard.ts';
import { COMMANDS } from './registry.ts';

/** Dispatches key presses to the command registry. */
export function useCommandKeys(mapView: MapView): void {
  const editedInput = useRef<EventTarget>(undefined);
  useWindowEvent('input', ({ target }) => {
    editedInput.current = target ?? undefined;
  });
  useWindowEvent('focusout', () => {
    editedInput.current = undefined;
  });

  useWindowEvent('keydown', (event) => {
    const key = getKeyCombination(event);
    const candidates = COMMANDS.filter(({ keys }) => keys?.includes(key));
    const inScope = candidates.filter(({ keyScope = 'map' }) => isInKeyScope(event, keyScope, editedInput.current));
    const command = inScope.find((candidate) => isCommandEnabled(candidate, mapView));
    // The browser keeps one undo stack for the page, so its own Ctrl+Z would edit whichever input was typed in last.
    const isForeignUndo =
      candidates.some(({ keyScope }) => keyScope === 'history') &&
      (inScope.length > 0 || event.target !== editedInput.current);
    if (command || isForeignUndo) event.preventDefault();
    if (command && !(event.repeat && isDecision(command))) runCommand(command, mapView, key);
  });

  // Repeated undo in one input would otherwise run on into the previous input.
  useWindowEvent('beforeinput', (event) => {
    if (event.inputType.startsWith('history') && event.target !== editedInput.current) event.preventDefault();
  });
}

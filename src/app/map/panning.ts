import { isMapKeyEvent } from '../commands/keyboard.ts';

/** Detects the drags that pan the map under any tool: with the right or middle button, or with Space held. */
export function trackPanning(target: HTMLElement) {
  const controller = new AbortController();
  const { signal } = controller;
  let isSpaceDown = false;
  const trackSpace = (event: KeyboardEvent) => {
    if (event.code !== 'Space' || (event.type === 'keydown' && !isMapKeyEvent(event))) return;
    isSpaceDown = event.type === 'keydown';
    // Over the map, Space must not press whichever button has the focus.
    if (target.matches(':hover')) event.preventDefault();
  };
  const releaseSpace = () => {
    isSpaceDown = false;
  };
  addEventListener('keydown', trackSpace, { signal });
  addEventListener('keyup', trackSpace, { signal });
  addEventListener('blur', releaseSpace, { signal });

  return {
    isPanning: (event: Event) => isSpaceDown || (event as PointerEvent).button > 0,
    stop: () => controller.abort(),
  };
}

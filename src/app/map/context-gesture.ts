const LONG_PRESS_MS = 600;
const MAX_DRIFT_PIXELS = 6;
const SECONDARY_BUTTON = 2;

/**
 * Calls `listener` after a right click, a pen's barrel click or a long press, unless the pointer dragged. The native
 * `contextmenu` event cannot serve, because on Linux and macOS it fires before a right-drag that pans the map.
 * Returns the function that removes the listeners.
 */
export function listenForContextGesture(element: HTMLElement, listener: (event: PointerEvent) => void): () => void {
  const controller = new AbortController();
  const { signal } = controller;
  let press: PointerEvent | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const reset = () => {
    press = undefined;
    clearTimeout(timer);
  };
  const handlePress = (event: PointerEvent) => {
    reset();
    if (!event.isPrimary) return;
    press = event;
    if (event.pointerType !== 'mouse' && event.button === 0) timer = setTimeout(listener, LONG_PRESS_MS, event);
  };
  const handleMove = ({ clientX, clientY }: PointerEvent) => {
    if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > MAX_DRIFT_PIXELS) reset();
  };
  const handleRelease = () => {
    if (press?.button === SECONDARY_BUTTON) listener(press);
    reset();
  };
  element.addEventListener('pointerdown', handlePress, { signal });
  addEventListener('pointermove', handleMove, { signal });
  addEventListener('pointerup', handleRelease, { signal });
  addEventListener('pointercancel', reset, { signal });
  // On Windows the native menu opens on release, when the pointer is already over the app's menu.
  const suppressNativeMenu = (event: MouseEvent) => {
    if (element.contains(event.target as Node) || (event.target as Element).closest('[role=menu]'))
      event.preventDefault();
  };
  addEventListener('contextmenu', suppressNativeMenu, { signal });
  return () => {
    reset();
    controller.abort();
  };
}

import Interaction from 'ol/interaction/Interaction.js';
import type MapBrowserEvent from 'ol/MapBrowserEvent.js';
import { transformPoint } from '../../geo/affine.ts';
import type { MapView } from '../map/map-view.ts';
import type { ToolPointerEvent, ToolSession } from './tools/tool.ts';

const HIT_TOLERANCE_PIXELS = 8;
const TOUCH_HIT_TOLERANCE_PIXELS = 18;

const pointerPositions = new WeakMap<MapView, ToolPointerEvent['position']>();

/** The ground position of the last pointer event on the map. */
export const getPointerPosition = (mapView: MapView) => pointerPositions.get(mapView);

export interface PointerInput {
  /** Hit tolerance of the latest pointer type, at the current zoom. */
  getHitToleranceMetres(): number;
  /** Cancels the session's input, and returns whether there was any. */
  cancel(): boolean;
  /** Starts forwarding events, and returns the function that stops it. */
  connect(): () => void;
}

/** Forwards the map's mouse, pen and touch events to `session`, and calls `onChange` after each. */
export function createPointerInput(mapView: MapView, session: ToolSession, onChange: () => void): PointerInput {
  let capturedPointerId: number | undefined;
  let tolerancePixels = HIT_TOLERANCE_PIXELS;
  const getHitToleranceMetres = () => tolerancePixels * mapView.getMetresPerPixel();
  const cancel = () => {
    capturedPointerId = undefined;
    return session.cancel();
  };

  /** Returns whether the map's other interactions receive the event. */
  const dispatchEvent = (mapEvent: MapBrowserEvent<PointerEvent>): boolean => {
    const { type, coordinate, originalEvent, activePointers = [] } = mapEvent;
    tolerancePixels = originalEvent.pointerType === 'touch' ? TOUCH_HIT_TOLERANCE_PIXELS : HIT_TOLERANCE_PIXELS;
    const event: ToolPointerEvent = {
      position: transformPoint(mapView.workspace.survey.crsToGround, [coordinate[0], coordinate[1]]),
      hitToleranceMetres: getHitToleranceMetres(),
      isShift: originalEvent.shiftKey,
      isAlt: originalEvent.altKey,
      isCtrl: originalEvent.ctrlKey || originalEvent.metaKey,
    };
    pointerPositions.set(mapView, event.position);
    const isCaptured = capturedPointerId === originalEvent.pointerId;
    if (type === 'pointerdown') {
      // A touch beside a pen is a palm and is ignored. A second finger starts a pinch.
      if (capturedPointerId !== undefined) {
        if (activePointers.some(({ pointerType }) => pointerType === 'pen')) return false;
        cancel();
      }
      if (activePointers.length > 1 || mapView.isPanning(originalEvent) || !session.press?.(event)) return true;
      capturedPointerId = originalEvent.pointerId;
      return false;
    }
    if (type === 'pointerdrag' && isCaptured) session.drag?.(event);
    else if (type === 'pointerup' && isCaptured) {
      capturedPointerId = undefined;
      if (originalEvent.type === 'pointercancel') session.cancel();
      else session.release?.();
    } else if (type === 'pointermove' && capturedPointerId === undefined) session.hover?.(event);
    else if (type === 'click' && !mapView.isPanning(originalEvent)) session.click?.(event);
    else if (type === 'dblclick') session.doubleClick?.(event);
    return capturedPointerId === undefined;
  };

  const interaction = new Interaction({
    handleEvent(mapEvent) {
      if (!/^(pointer|click|dblclick)/.test(mapEvent.type)) return true;
      const propagates = dispatchEvent(mapEvent as MapBrowserEvent<PointerEvent>);
      onChange();
      return propagates;
    },
  });
  return {
    getHitToleranceMetres,
    cancel,
    connect() {
      mapView.map.addInteraction(interaction);
      return () => mapView.map.removeInteraction(interaction);
    },
  };
}

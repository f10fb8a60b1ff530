import { useForceUpdate, useWindowEvent } from '@mantine/hooks';
import { unByKey } from 'ol/Observable.js';
import { useEffect, useMemo } from 'react';
import { useOutlinerPrefetch } from '../click/use-outliner-prefetch.ts';
import { getKeyCombination, isMapKeyEvent } from '../commands/keyboard.ts';
import { useDisplaySlice } from '../layers/display-slice.ts';
import type { MapView } from '../map/map-view.ts';
import { createPointerInput } from './pointer-events.ts';
import { useSelection } from './selection.ts';
import { ToolPreviewSvg } from './ToolPreviewSvg.tsx';
import { createToolContext } from './tool-context.ts';
import { setIsDrawing, setToolController, useToolSlice } from './tool-slice.ts';
import { TOOLS } from './tools/index.ts';

/** Runs the active tool. Its preview is SVG above the map, so that a pointer move repaints no imagery. */
export function ToolOverlay({ mapView }: { mapView: MapView }) {
  // Previews depend on the tool's options and on the selected shapes.
  const { toolId } = useToolSlice();
  useSelection();
  const isOverlayHidden = useDisplaySlice((state) => state.isOverlayHidden);
  useOutlinerPrefetch(mapView);
  const redraw = useForceUpdate();
  const { session, input } = useMemo(() => {
    const session = TOOLS[toolId].start(createToolContext(mapView, redraw));
    return { session, input: createPointerInput(mapView, session, redraw) };
  }, [mapView, toolId, redraw]);

  useEffect(() => {
    const disconnect = input.connect();
    const renderListener = mapView.map.on('postrender', redraw);
    setToolController({
      undoStep() {
        session.undo?.();
        redraw();
      },
      finish() {
        session.key?.('Enter');
        redraw();
      },
      cancel() {
        redraw();
        return input.cancel();
      },
    });
    return () => {
      disconnect();
      unByKey(renderListener);
    };
  }, [mapView, session, input, redraw]);

  const isDrawing = Boolean(session.isDrawing?.());
  useEffect(() => setIsDrawing(isDrawing), [isDrawing]);

  // The capture phase gives the tool precedence over commands.
  const handleKeyDown = (event: KeyboardEvent) => {
    if (!isMapKeyEvent(event) || !session.key?.(getKeyCombination(event))) return;
    event.preventDefault();
    redraw();
  };
  useWindowEvent('keydown', handleKeyDown, { capture: true });

  return (
    <svg className="tool-overlay" aria-hidden="true" data-testid="tool-overlay">
      {!(isOverlayHidden && toolId === 'select') && (
        <ToolPreviewSvg preview={session.getPreview(input.getHitToleranceMetres())} toScreen={mapView.toScreen} />
      )}
    </svg>
  );
}

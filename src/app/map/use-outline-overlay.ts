import ImageLayer from 'ol/layer/Image.js';
import ImageCanvas from 'ol/source/ImageCanvas.js';
import { useEffect } from 'react';
import { invertAffine } from '../../geo/affine.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { drawPolygons, type PolygonStyle } from './canvas-drawing.ts';
import { useMapView } from './map-view-context.ts';

export interface OverlayOutline extends PolygonStyle {
  /** In the image's CRS. */
  readonly polygon: Polygon;
}

/** Draws outlines that are not part of the survey above it, while the component is mounted. Memoise `outlines`. */
export function useOutlineOverlay(outlines: readonly OverlayOutline[]): void {
  const { map } = useMapView();
  useEffect(() => {
    if (outlines.length === 0) return undefined;
    const canvas = document.createElement('canvas');
    const source = new ImageCanvas({
      projection: map.getView().getProjection(),
      ratio: 1.25,
      canvasFunction([left, , , top], resolution, pixelRatio, [width, height]) {
        Object.assign(canvas, { width: Math.round(width), height: Math.round(height) });
        const context = canvas.getContext('2d') as CanvasRenderingContext2D;
        context.scale(pixelRatio, pixelRatio);
        const toScreen = invertAffine([left, resolution, 0, top, 0, -resolution]);
        for (const outline of outlines) drawPolygons(context, [outline.polygon], toScreen, outline);
        return canvas;
      },
    });
    const layer = new ImageLayer({ source });
    map.addLayer(layer);
    return () => void map.removeLayer(layer);
  }, [map, outlines]);
}

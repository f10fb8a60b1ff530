import { type Affine, getAxisScales, transformPoint } from '../../geo/affine.ts';
import type { Point, Polygon } from '../../geometry/polygon.ts';
import type { ShapeEntry } from '../../survey/shape-index.ts';

export interface PolygonStyle {
  readonly colour: string;
  readonly lineWidth?: number;
  readonly fillOpacity?: number;
  readonly isDashed?: boolean;
}

/** Thin enough that the gap or the party wall between two outlines stays visible. */
const DEFAULT_LINE_WIDTH = 1.5;
/** A dark casing keeps lines visible on bright roofs. It doubles the stroke time, so large batches omit it. */
const MAX_CASED_POLYGONS = 1000;
const MAX_LABEL_LENGTH = 24;

export function drawPolygons(
  context: CanvasRenderingContext2D,
  polygons: readonly Polygon[],
  toScreen: Affine,
  { colour, lineWidth = DEFAULT_LINE_WIDTH, fillOpacity = 0, isDashed }: PolygonStyle,
): void {
  const [x0, xx, xy, y0, yx, yy] = toScreen;
  // Many small paths are drawn faster than one that spans the canvas.
  const forEachPath = (paint: () => void) => {
    for (const polygon of polygons) {
      context.beginPath();
      for (const ring of polygon) {
        context.moveTo(...transformPoint(toScreen, ring[ring.length - 1]));
        for (const [x, y] of ring) context.lineTo(x0 + xx * x + xy * y, y0 + yx * x + yy * y);
      }
      paint();
    }
  };
  context.lineJoin = 'bevel';
  context.setLineDash(isDashed ? [7, 4] : []);
  if (lineWidth > 0 && polygons.length <= MAX_CASED_POLYGONS) {
    Object.assign(context, { strokeStyle: '#0006', lineWidth: lineWidth + 1.5 });
    forEachPath(() => context.stroke());
  }
  Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth });
  forEachPath(() => {
    context.globalAlpha = fillOpacity;
    if (fillOpacity > 0) context.fill('evenodd');
    context.globalAlpha = 1;
    if (lineWidth > 0) context.stroke();
  });
}

/** Draws a square of about each shape's size, for views in which outlines are too small to see. */
export function drawMarkers(
  context: CanvasRenderingContext2D,
  entries: readonly ShapeEntry[],
  groundToScreen: Affine,
  colour: string,
): void {
  context.fillStyle = colour;
  const [pixelsPerMetre] = getAxisScales(groundToScreen);
  for (const { minX, minY, maxX, maxY, area } of entries) {
    const size = Math.max(2, Math.round(0.8 * Math.sqrt(area) * pixelsPerMetre));
    const [x, y] = transformPoint(groundToScreen, [(minX + maxX) / 2, (minY + maxY) / 2]);
    context.fillRect(Math.round(x - size / 2), Math.round(y - size / 2), size, size);
  }
}

export function drawLabel(context: CanvasRenderingContext2D, [x, y]: Point, text: string, colour: string): void {
  const font = '600 13px system-ui';
  Object.assign(context, { font, textAlign: 'center', lineWidth: 3, strokeStyle: '#000b', fillStyle: colour });
  context.setLineDash([]);
  context.strokeText(text.slice(0, MAX_LABEL_LENGTH), x, y);
  context.fillText(text.slice(0, MAX_LABEL_LENGTH), x, y);
}

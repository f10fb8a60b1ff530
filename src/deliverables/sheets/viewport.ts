import { type Bounds, mapPoints, type Point, type Polygon } from '../../geometry/polygon.ts';

/** In millimetres. */
export interface FrameSize {
  readonly width: number;
  readonly height: number;
}

/** A rectangle of ground on a page, with north up. */
export interface Viewport extends FrameSize {
  /** The denominator: 200 for 1:200. */
  readonly scale: number;
  /** On the ground, in metres. */
  readonly bounds: Bounds;
}

/** A4 less its margins. */
export const CONTENT_WIDTH_MM = 186;
const MIN_SCALE = 200;

export const getCentre = ({ minX, minY, maxX, maxY }: Bounds): Point => [(minX + maxX) / 2, (minY + maxY) / 2];

export function createViewport([x, y]: Point, scale: number, { width, height }: FrameSize): Viewport {
  const [halfWidth, halfHeight] = [width, height].map((millimetres) => (millimetres * scale) / 2000);
  const bounds = { minX: x - halfWidth, maxX: x + halfWidth, minY: y - halfHeight, maxY: y + halfHeight };
  return { width, height, scale, bounds };
}

/** The largest scale in whole hundreds, or above 1:1000 in steps of 500, at which `bounds` fit inside the margin. */
export function fitViewport(bounds: Bounds, size: FrameSize, marginMm: number): Viewport {
  const exactScale =
    1000 *
    Math.max(
      (bounds.maxX - bounds.minX) / (size.width - 2 * marginMm),
      (bounds.maxY - bounds.minY) / (size.height - 2 * marginMm),
    );
  const step = exactScale > 1000 ? 500 : 100;
  return createViewport(getCentre(bounds), Math.max(MIN_SCALE, Math.ceil(exactScale / step) * step), size);
}

/** From the ground to millimetres right of and below the frame's top left corner. */
export const toPagePoint = ({ bounds, scale }: Viewport, [x, y]: Point): Point => [
  ((x - bounds.minX) * 1000) / scale,
  ((bounds.maxY - y) * 1000) / scale,
];

export const toPagePolygon = (viewport: Viewport, polygon: Polygon) =>
  mapPoints(polygon, (point) => toPagePoint(viewport, point));

import type { Point, Polygon } from './polygon.ts';

/** East, south, west, north. */
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];

/**
 * Outlines a 4-connected set of pixels along their edges, so its area is their count. Rings have a point at every pixel
 * corner that they pass. `isInside` is also asked about the pixels just outside `width` × `height`.
 */
export function traceOutline(width: number, height: number, isInside: (x: number, y: number) => boolean): Polygon {
  const topEdgeSeen = new Uint8Array(width * height);
  // The pixel on the right of the step from corner (x, y).
  const isInsideRightOf = (x: number, y: number, heading: number) =>
    isInside(x - (heading === 1 || heading === 2 ? 1 : 0), y - (heading >= 2 ? 1 : 0));

  const traceRing = (startX: number, startY: number) => {
    const ring: Point[] = [];
    let [x, y, heading] = [startX, startY, 0];
    do {
      ring.push([x, y]);
      if (heading === 0) topEdgeSeen[y * width + x] = 1;
      x += STEP_X[heading];
      y += STEP_Y[heading];
      if (!isInsideRightOf(x, y, heading)) heading = (heading + 1) % 4;
      else if (isInsideRightOf(x, y, (heading + 3) % 4)) heading = (heading + 3) % 4;
    } while (x !== startX || y !== startY || heading !== 0);
    return ring;
  };

  const rings: Point[][] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!topEdgeSeen[y * width + x] && isInside(x, y) && !isInside(x, y - 1)) rings.push(traceRing(x, y));
    }
  }
  // The topmost edge belongs to the outer ring, which is therefore first.
  return rings;
}

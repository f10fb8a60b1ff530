import { getUnionBounds } from '../../geometry/polygon.ts';
import { createMask, forEachSpan } from '../../geometry/rasterise.ts';
import { VOID } from '../voc/palette.ts';
import type { TileObject } from './annotation.ts';
import type { TileMasks } from './dataset.ts';

/** VOC's convention: 1-based and inclusive. */
export interface PixelBox {
  xmin: number;
  ymin: number;
  xmax: number;
  ymax: number;
}

export interface LabelledObject {
  readonly label: number;
  /** Whether the tile's edge or void cuts it. */
  readonly isTruncated: boolean;
  readonly box: PixelBox;
}

/** What an encoder writes for one tile. An instance number is an index into `objects`, plus 1. */
export interface TileLabels extends Required<TileMasks> {
  readonly objects: readonly LabelledObject[];
}

export const createTileMasks = (width: number, height: number): Required<TileMasks> => ({
  classes: createMask(width, height),
  instances: new Uint16Array(width * height),
});

/**
 * Draws objects into `masks`, which hold only background and void. Void stays void, and empty objects are dropped.
 * Pass `hasVoid` as false to skip the search for void under each object.
 */
export function rasteriseObjects(
  masks: Required<TileMasks>,
  tileObjects: readonly TileObject[],
  hasVoid = true,
): TileLabels {
  const { classes, instances } = masks;
  const { width, height, data } = classes;
  const objects: LabelledObject[] = [];
  for (const { label, polygons } of tileObjects) {
    const { minX, minY, maxX, maxY } = getUnionBounds(polygons);
    let isTruncated = minX < -0.5 || minY < -0.5 || maxX > width + 0.5 || maxY > height + 0.5;
    const box = { xmin: Infinity, ymin: Infinity, xmax: 0, ymax: 0 };
    const fillSpan = (row: number, start: number, end: number) => {
      data.fill(label, row * width + start, row * width + end);
      instances.fill(objects.length + 1, row * width + start, row * width + end);
      box.xmin = Math.min(box.xmin, start + 1);
      box.xmax = Math.max(box.xmax, end);
      box.ymin = Math.min(box.ymin, row + 1);
      box.ymax = Math.max(box.ymax, row + 1);
    };
    const fillOutsideVoid = (row: number, start: number, end: number) => {
      const span = data.subarray(row * width + start, row * width + end);
      if (!span.includes(VOID)) return fillSpan(row, start, end);
      isTruncated = true;
      for (let i = 0; i < span.length; i++) if (span[i] !== VOID) fillSpan(row, start + i, start + i + 1);
    };
    for (const polygon of polygons) forEachSpan(polygon, classes, hasVoid ? fillOutsideVoid : fillSpan);
    if (box.xmax > 0) objects.push({ label, box, isTruncated });
  }
  return { classes, instances, objects };
}

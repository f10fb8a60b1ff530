import { composeAffines, createScaling, createTranslation, transformRings } from '../../../geo/affine.ts';
import type { Polygon } from '../../../geometry/polygon.ts';
import { fillPolygon } from '../../../geometry/rasterise.ts';
import { VOID } from '../../voc/palette.ts';
import type { TileObject } from '../annotation.ts';
import type { TileMasks } from '../dataset.ts';
import { rasteriseObjects, type TileLabels } from '../tile-labels.ts';

/** A square window of the export grid. Its polygons are in that grid's pixels. */
export interface TileWindow {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  /** Those with a pixel in the window. Later ones cover earlier ones. */
  readonly objects: readonly TileObject[];
  readonly trusted?: readonly Polygon[];
  readonly unknown: readonly Polygon[];
}

/** Overwrites `masks`, at their resolution. Untrusted ground is void, and so is each pixel whose `pixelWords` entry is 0. */
export function rasteriseWindow(window: TileWindow, masks: Required<TileMasks>, pixelWords?: Int32Array): TileLabels {
  const { classes, instances } = masks;
  const { trusted, unknown } = window;
  const toMask = composeAffines(createTranslation(-window.x, -window.y), createScaling(classes.width / window.size));
  const transform = (polygon: Polygon) => transformRings(toMask, polygon);
  instances.fill(0);
  classes.data.fill(trusted ? VOID : 0);
  for (const polygon of trusted ?? []) fillPolygon(classes, transform(polygon), 0);
  for (const polygon of unknown) fillPolygon(classes, transform(polygon), VOID);
  const firstNoData = pixelWords?.indexOf(0) ?? -1;
  if (pixelWords && firstNoData >= 0) {
    for (let i = firstNoData; i < pixelWords.length; i++) if (pixelWords[i] === 0) classes.data[i] = VOID;
  }
  const objects = window.objects.map((object) => ({ ...object, polygons: object.polygons.map(transform) }));
  return rasteriseObjects(masks, objects, trusted !== undefined || unknown.length > 0 || firstNoData >= 0);
}

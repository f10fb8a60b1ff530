import { traceMaskRegions } from '../../geometry/mask-polygons.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { createMask, fillPolygon, forEachSpan } from '../../geometry/rasterise.ts';
import type { Size } from '../../raster/rect.ts';
import { VOID } from '../voc/palette.ts';
import type { TileChange, TileMasks } from './dataset.ts';

/** Coordinates are the tile's pixels. */
export interface TileObject {
  /** The class's index plus 1. */
  readonly label: number;
  /** The dataset's instance number, or 0 where it has none. Absent for an object that a correction adds. */
  readonly instance?: number;
  readonly polygons: readonly Polygon[];
}

/** A tile's labels as polygons: the form in which they are edited and converted. Objects cover void. */
export interface TileAnnotation {
  readonly objects: readonly TileObject[];
  readonly voidPolygons: readonly Polygon[];
}

/**
 * Traces along pixel edges, so `rasteriseAnnotation` restores the masks exactly. An instance is one object however many
 * parts it has. Without instances, each connected region is one.
 */
export function traceMasks({ classes, instances }: TileMasks): TileAnnotation {
  const keys = new Int32Array(classes.data);
  if (instances) for (let i = 0; i < keys.length; i++) keys[i] |= instances[i] << 8;
  const regions = traceMaskRegions({ ...classes, data: keys });
  const foreground = regions.filter(({ value }) => value !== VOID);
  const groups = Map.groupBy(foreground, (region) => (region.value > VOID ? region.value : region));
  const objects = [...groups.values()].map((parts) => ({
    label: parts[0].value & 255,
    instance: parts[0].value >> 8,
    polygons: parts.map(({ polygon }) => polygon),
  }));
  return {
    objects: objects.sort((a, b) => a.instance - b.instance),
    voidPolygons: regions.filter(({ value }) => value === VOID).map(({ polygon }) => polygon),
  };
}

/** Later objects cover earlier ones. A new object takes the lowest instance number that is not in use or `reserved`. */
export function rasteriseAnnotation(
  { objects, voidPolygons }: TileAnnotation,
  { width, height }: Size,
  reserved: Iterable<number> = [],
): Required<TileMasks> {
  const classes = createMask(width, height);
  const instances = new Uint16Array(width * height);
  for (const polygon of voidPolygons) fillPolygon(classes, polygon, VOID);
  const usedInstances = new Set([...reserved, ...objects.map(({ instance }) => instance)]);
  let lastAllocated = 0;
  const allocateInstance = () => {
    do lastAllocated++;
    while (usedInstances.has(lastAllocated));
    return lastAllocated;
  };
  for (const { label, instance = allocateInstance(), polygons } of objects) {
    for (const polygon of polygons) {
      forEachSpan(polygon, classes, (row, start, end) => {
        classes.data.fill(label, row * width + start, row * width + end);
        instances.fill(instance, row * width + start, row * width + end);
      });
    }
  }
  return { classes, instances };
}

/** The masks that a corrected annotation gives, in the form that `before` has. */
export function applyCorrection(before: TileMasks, correction: TileAnnotation): TileMasks {
  const { classes, instances } = rasteriseAnnotation(correction, before.classes, new Set(before.instances));
  return before.instances ? { classes, instances } : { classes };
}

export function areMasksEqual(a: TileMasks, b: TileMasks): boolean {
  return a.classes.data.every((label, i) => label === b.classes.data[i] && a.instances?.[i] === b.instances?.[i]);
}

/** Without `before` the object is new, and without `after` it is deleted. */
export interface ObjectChange {
  readonly before?: TileObject;
  readonly after?: TileObject;
}

/** The objects whose class or pixels differ. */
export function diffObjects(change: Omit<TileChange, 'tile'>): ObjectChange[] {
  const [before, after] = [change.before, change.after].map(
    (masks) => new Map(traceMasks(masks).objects.map((object) => [JSON.stringify(object), object])),
  );
  const added = new Set([...after].filter(([key]) => !before.has(key)).map(([, object]) => object));
  const replaced = [...before]
    .filter(([key]) => !after.has(key))
    .map(([, object]) => {
      const successor = added.values().find(({ instance }) => instance && instance === object.instance);
      if (successor) added.delete(successor);
      return { before: object, after: successor };
    });
  return [...replaced, ...added.values().map((object) => ({ after: object }))];
}

/** Applies a tile's changes to a list in which item `i` describes instance `i + 1`. Other items stay as they are. */
export function patchObjectList<Item>(
  items: readonly Item[],
  change: TileChange,
  createItem: (object: TileObject, replaced?: Item) => Item,
): Item[] {
  const changes = diffObjects(change);
  const changesByInstance = new Map(changes.map((one) => [one.before?.instance, one]));
  const kept = items.flatMap((item, i) => {
    const objectChange = changesByInstance.get(i + 1);
    if (!objectChange) return [item];
    return objectChange.after ? [createItem(objectChange.after, item)] : [];
  });
  return [...kept, ...changes.flatMap(({ before, after }) => (!before && after ? [createItem(after)] : []))];
}

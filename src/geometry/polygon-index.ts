import RBush from 'rbush';
import { type Bounds, getBounds, type Polygon } from './polygon.ts';

/** Returns the items whose bounds intersect `bounds`, in their original order. */
export type SpatialIndex<T> = (bounds: Bounds) => T[];

export function createSpatialIndex<T>(items: readonly T[], getItemBounds: (item: T) => Bounds): SpatialIndex<T> {
  const tree = new RBush<Bounds & { order: number }>();
  tree.load(items.map((item, order) => ({ ...getItemBounds(item), order })));
  return (bounds) =>
    tree
      .search(bounds)
      .sort((a, b) => a.order - b.order)
      .map(({ order }) => items[order]);
}

export const indexPolygons = (polygons: readonly Polygon[]) =>
  createSpatialIndex(polygons, ([outer]) => getBounds(outer));

export const indexShapes = <T extends { readonly polygon: Polygon }>(shapes: readonly T[]) =>
  createSpatialIndex(shapes, ({ polygon }) => getBounds(polygon[0]));

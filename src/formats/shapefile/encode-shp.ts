import { type Bounds, getUnionBounds, mergeBounds, orientRings } from '../../geometry/polygon.ts';
import type { FeatureRecord } from '../vector/data.ts';
import { SHP_FILE_CODE, SHP_HEADER_BYTES, SHP_POLYGON } from './layout.ts';

/** The geometry file and its index. Sizes and offsets are big-endian counts of 16-bit words. */
export function encodeShp(records: readonly FeatureRecord[]) {
  const shapes = records.map(({ polygons }) => {
    const rings = polygons.length === 1 ? orientRings(polygons[0]) : polygons.flatMap(orientRings);
    const pointCount = rings.reduce((count, ring) => count + ring.length + 1, 0);
    return { rings, pointCount, bounds: getUnionBounds(polygons), byteCount: 44 + 4 * rings.length + 16 * pointCount };
  });
  const bounds = shapes.length > 0 ? shapes.map((shape) => shape.bounds).reduce(mergeBounds) : undefined;
  const shp = createFile(
    shapes.reduce((sum, { byteCount }) => sum + 8 + byteCount, 0),
    bounds,
  );
  const shx = createFile(8 * shapes.length, bounds);
  let offset = SHP_HEADER_BYTES;
  for (const [i, { rings, pointCount, bounds, byteCount }] of shapes.entries()) {
    shx.setInt32(SHP_HEADER_BYTES + 8 * i, offset / 2);
    shx.setInt32(SHP_HEADER_BYTES + 8 * i + 4, byteCount / 2);
    shp.setInt32(offset, i + 1);
    shp.setInt32(offset + 4, byteCount / 2);
    shp.setInt32(offset + 8, SHP_POLYGON, true);
    writeBounds(shp, offset + 12, bounds);
    shp.setInt32(offset + 44, rings.length, true);
    shp.setInt32(offset + 48, pointCount, true);
    const pointsOffset = offset + 52 + 4 * rings.length;
    let pointIndex = 0;
    for (const [part, ring] of rings.entries()) {
      shp.setInt32(offset + 52 + 4 * part, pointIndex, true);
      // In reverse, because a Shapefile's outer rings are clockwise.
      for (let j = ring.length; j >= 0; j--, pointIndex++) {
        shp.setFloat64(pointsOffset + 16 * pointIndex, ring[j % ring.length][0], true);
        shp.setFloat64(pointsOffset + 16 * pointIndex + 8, ring[j % ring.length][1], true);
      }
    }
    offset += 8 + byteCount;
  }
  return { '.shp': shp, '.shx': shx };
}

function createFile(bodyBytes: number, bounds?: Bounds) {
  const view = new DataView(new ArrayBuffer(SHP_HEADER_BYTES + bodyBytes));
  view.setInt32(0, SHP_FILE_CODE);
  view.setInt32(24, view.byteLength / 2);
  view.setInt32(28, 1000, true);
  view.setInt32(32, SHP_POLYGON, true);
  if (bounds) writeBounds(view, 36, bounds);
  return view;
}

function writeBounds(view: DataView, offset: number, { minX, minY, maxX, maxY }: Bounds): void {
  view.setFloat64(offset, minX, true);
  view.setFloat64(offset + 8, minY, true);
  view.setFloat64(offset + 16, maxX, true);
  view.setFloat64(offset + 24, maxY, true);
}

import { orientRings, type Point, type Polygon, type Ring } from '../../geometry/polygon.ts';
import { createByteArena } from '../byte-arena.ts';
import { interpolateArc } from '../vector/arc.ts';
import { createPolygons } from '../vector/records.ts';

// A GeoPackage geometry is a short header followed by ISO well-known binary (WKB).

const POINT = 1;
const LINE_STRING = 2;
const POLYGON = 3;
const MULTI_POLYGON = 6;
const CIRCULAR_STRING = 8;
const COMPOUND_CURVE = 9;
const CURVE_POLYGON = 10;
const TRIANGLE = 17;

const HEADER_BYTES = 8;
const ENVELOPE_BYTES = [0, 32, 48, 48, 64];
/** A byte order, a type and a count. */
const PREFIX_BYTES = 9;

const allocateBytes = createByteArena();

export function encodeGeometry(polygons: readonly Polygon[], srsId: number, isMultiPolygon: boolean): Uint8Array {
  const getByteCount = (rings: Polygon) => rings.reduce((sum, ring) => sum + 4 + 16 * (ring.length + 1), PREFIX_BYTES);
  const byteCount = polygons.reduce(
    (sum, rings) => sum + getByteCount(rings),
    HEADER_BYTES + (isMultiPolygon ? PREFIX_BYTES : 0),
  );
  const bytes = allocateBytes(byteCount);
  const view = new DataView(bytes.buffer, bytes.byteOffset, byteCount);
  // "GP", version 0, little-endian, no envelope.
  view.setUint32(0, 0x47500001);
  view.setInt32(4, srsId, true);
  let offset = HEADER_BYTES;
  const writePrefix = (type: number, count: number) => {
    view.setUint8(offset, 1);
    view.setUint32(offset + 1, type, true);
    view.setUint32(offset + 5, count, true);
    offset += PREFIX_BYTES;
  };
  if (isMultiPolygon) writePrefix(MULTI_POLYGON, polygons.length);
  for (const polygon of polygons) {
    writePrefix(POLYGON, polygon.length);
    for (const ring of orientRings(polygon)) {
      view.setUint32(offset, ring.length + 1, true);
      offset += 4;
      for (let i = 0; i <= ring.length; i++, offset += 16) {
        view.setFloat64(offset, ring[i % ring.length][0], true);
        view.setFloat64(offset + 8, ring[i % ring.length][1], true);
      }
    }
  }
  return bytes;
}

/** The polygons of any geometry type, with arcs as short segments. Throws a RangeError if the blob is truncated. */
export function decodeGeometry(blob: Uint8Array): Polygon[] {
  const view = new DataView(blob.buffer, blob.byteOffset, blob.length);
  const polygons: Polygon[] = [];
  let offset = HEADER_BYTES + ENVELOPE_BYTES[(blob[3] >> 1) & 7];
  const advance = (byteCount: number) => {
    offset += byteCount;
    return offset - byteCount;
  };

  /** Collects a surface in `polygons`, and returns the vertices of a curve. */
  function readGeometry(): Ring {
    const isLittleEndian = view.getUint8(advance(1)) === 1;
    const readInteger = () => view.getUint32(advance(4), isLittleEndian);
    const readList = <T>(readItem: () => T) => {
      const items: T[] = [];
      for (let count = readInteger(); count > 0; count--) items.push(readItem());
      return items;
    };
    // The thousands of the code say whether points have a height, a measure or both.
    const code = readInteger();
    const type = code % 1000;
    const readPoint = (): Point => {
      const start = advance([16, 24, 24, 32][Math.floor(code / 1000)] ?? Infinity);
      return [view.getFloat64(start, isLittleEndian), view.getFloat64(start + 8, isLittleEndian)];
    };
    if (type === POINT) return [readPoint()];
    if (type === LINE_STRING) return readList(readPoint);
    if (type === CIRCULAR_STRING) return interpolateArcs(readList(readPoint));
    if (type === COMPOUND_CURVE) return readList(readGeometry).flatMap((curve, i) => curve.slice(i > 0 ? 1 : 0));
    if (type === POLYGON || type === TRIANGLE) polygons.push(...createPolygons(readList(() => readList(readPoint))));
    else if (type === CURVE_POLYGON) polygons.push(...createPolygons(readList(readGeometry)));
    else readList(readGeometry);
    return [];
  }
  readGeometry();
  return polygons;
}

/** Each arc has three points, and starts where the previous one ends. */
const interpolateArcs = (points: Ring): Ring =>
  points.flatMap((point, i) =>
    i === 0 ? [point] : i % 2 === 0 ? interpolateArc(points[i - 2], points[i - 1], point) : [],
  );

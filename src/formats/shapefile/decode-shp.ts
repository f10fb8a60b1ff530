import {
  containsPoint,
  getInteriorPoint,
  getSignedArea,
  type Point,
  type Polygon,
  type Ring,
} from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { createPolygons } from '../vector/records.ts';
import { SHP_FILE_CODE, SHP_HEADER_BYTES, SHP_POLYGON } from './layout.ts';

const createView = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The polygons of each record. An editor appends a changed shape and updates only the index, so `shx` gives the order. */
export function decodeShp(fileName: string, shp: Uint8Array, shx?: Uint8Array): Polygon[][] {
  const view = createView(shp);
  if (shp.length < SHP_HEADER_BYTES || view.getInt32(0) !== SHP_FILE_CODE)
    throw new RooftraceError('shapefile.notShapefile', { fileName });
  const declaredBytes = 2 * view.getUint32(24);
  if (declaredBytes > shp.length)
    throw new RooftraceError('vector.truncatedFile', { fileName, declaredBytes, actualBytes: shp.length });
  const offsets: number[] = [];
  if (shx) {
    const index = createView(shx);
    for (let entry = SHP_HEADER_BYTES; entry + 8 <= shx.length; entry += 8) offsets.push(2 * index.getUint32(entry));
  } else {
    for (let offset = SHP_HEADER_BYTES; offset + 12 <= declaredBytes; offset += 8 + 2 * view.getUint32(offset + 4))
      offsets.push(offset);
  }
  return offsets.map((offset) => (offset < SHP_HEADER_BYTES ? [] : assemblePolygons(decodeRings(view, offset + 8))));
}

function decodeRings(view: DataView, offset: number): Ring[] {
  // PolygonZ is 15 and PolygonM is 25. Their heights and measures follow the points.
  if (view.getInt32(offset, true) % 10 !== SHP_POLYGON) return [];
  const ringCount = view.getUint32(offset + 36, true);
  const pointsOffset = offset + 44 + 4 * ringCount;
  const rings: Ring[] = [];
  for (let part = 0; part < ringCount; part++) {
    const end = view.getUint32(part + 1 < ringCount ? offset + 48 + 4 * part : offset + 40, true);
    const ring: Point[] = [];
    for (let i = view.getUint32(offset + 44 + 4 * part, true); i < end; i++)
      ring.push([view.getFloat64(pointsOffset + 16 * i, true), view.getFloat64(pointsOffset + 16 * i + 8, true)]);
    if (ring.length >= 3) rings.push(ring);
  }
  return rings;
}

/** An anticlockwise ring is a hole in the smallest clockwise ring around it. Without one, it is an outer ring itself. */
function assemblePolygons(rings: readonly Ring[]): Polygon[] {
  if (rings.length < 2) return createPolygons(rings);
  const parts = rings.map((ring) => ({ rings: [ring], signedArea: getSignedArea(ring) }));
  const shells = parts.filter(({ signedArea }) => signedArea <= 0).sort((a, b) => b.signedArea - a.signedArea);
  const outerParts = parts.filter(({ rings: [ring], signedArea }) => {
    if (signedArea <= 0) return true;
    const point = getInteriorPoint([ring]);
    const shell = shells.find((other) => -other.signedArea > signedArea && containsPoint([other.rings[0]], point));
    shell?.rings.push(ring);
    return !shell;
  });
  return outerParts.flatMap((part) => createPolygons(part.rings));
}

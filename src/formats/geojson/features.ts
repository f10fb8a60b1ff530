import type { Point, Polygon } from '../../geometry/polygon.ts';
import type { SourceRecord } from '../vector/data.ts';
import { createPolygons } from '../vector/records.ts';

export const GEOJSON_TYPES = new Set<unknown>([
  'FeatureCollection',
  'Feature',
  'GeometryCollection',
  'MultiPolygon',
  'Polygon',
  'MultiLineString',
  'LineString',
  'MultiPoint',
  'Point',
]);

/** Unvalidated. The checks are explicit because a schema validator takes longer than the rest of a conversion. */
export type GeoJsonObject = {
  readonly type?: unknown;
  readonly id?: unknown;
  readonly properties?: unknown;
  readonly geometry?: GeoJsonObject;
  readonly geometries?: unknown;
  readonly coordinates?: unknown;
} | null;

/** Undefined if the geometry is malformed. */
export function parseFeature(feature: GeoJsonObject): SourceRecord | undefined {
  const polygons = parsePolygons(feature);
  return polygons && { polygons, attributes: parseAttributes(feature) };
}

function parsePolygons(object: GeoJsonObject | undefined): Polygon[] | undefined {
  if (object === null || object === undefined) return [];
  const { type, coordinates, geometries } = object;
  if (type === 'Polygon') return isPolygon(coordinates) ? createPolygons(dropHeights(coordinates)) : undefined;
  if (type === 'MultiPolygon')
    return isArrayOf(coordinates, isPolygon)
      ? coordinates.flatMap((rings) => createPolygons(dropHeights(rings)))
      : undefined;
  if (type === 'GeometryCollection' && Array.isArray(geometries)) {
    const members = geometries.map(parsePolygons);
    return members.every((polygons) => polygons !== undefined) ? members.flat() : undefined;
  }
  return GEOJSON_TYPES.has(type) || 'geometry' in Object(object) ? parsePolygons(object.geometry) : undefined;
}

const isArrayOf = <T>(value: unknown, isItem: (item: unknown) => item is T): value is T[] =>
  Array.isArray(value) && value.every(isItem);
const isPosition = (value: unknown): value is Point =>
  Array.isArray(value) && Number.isFinite(value[0]) && Number.isFinite(value[1]);
const isRing = (value: unknown): value is Point[] => isArrayOf(value, isPosition);
const isPolygon = (value: unknown): value is Point[][] => isArrayOf(value, isRing);

const dropHeights = (rings: Polygon): Polygon =>
  rings.map((ring) => (ring.every(({ length }) => length === 2) ? ring : ring.map(([x, y]): Point => [x, y])));

/** Nested values become JSON text. The feature's own `id` becomes a field, as in GDAL. */
function parseAttributes(feature: GeoJsonObject): SourceRecord['attributes'] {
  const { id = null, properties } = feature ?? {};
  let values = (typeof properties === 'object' && properties ? properties : {}) as Record<string, unknown>;
  if (id !== null && !Object.hasOwn(values, 'id')) values = { id, ...values };
  else if (id !== null && String(id) !== String(values.id)) values = { feature_id: id, ...values };
  const isNested = (value: unknown) => typeof value === 'object' && value !== null;
  if (!Object.values(values).some(isNested)) return values as SourceRecord['attributes'];
  const formatJson = (value: unknown) =>
    JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? String(item) : item));
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, isNested(value) ? formatJson(value) : value]),
  ) as SourceRecord['attributes'];
}

import { type Crs, getEpsgCode, LON_LAT } from '../../geo/crs.ts';
import { getAttribute } from '../../survey/shape.ts';
import { createTextBlob } from '../text.ts';
import type { Value } from '../vector/columns.ts';
import { getCoordinates } from '../vector/coordinates.ts';
import type { Column, OutputLayer, Writer } from '../vector/data.ts';
import { getLayerSuffix } from '../vector/names.ts';

/** RFC 7946 in longitude and latitude. Any other CRS goes in the older `crs` member, which GIS programs read. */
export const writeGeoJson: Writer = async (data) =>
  data.layers.map((layer) => ({
    suffix: getLayerSuffix(data, layer, '.geojson'),
    content: createTextBlob(formatCollection(layer, data.crs)),
  }));

function* formatCollection({ columns, records }: OutputLayer, crs: Crs): Generator<string> {
  const types = new Map(columns.map(({ name, type }) => [name, type]));
  // A survey's file has `confidence` even if a person drew every building.
  if (types.has('status') && types.has('area_mu') && !types.has('confidence')) types.set('confidence', 'real');
  const members = [...types].map(([name, type]) => ({ name, type, key: JSON.stringify(name) }));
  const code = getEpsgCode(crs);
  const crsMember = { type: 'name', properties: { name: code ? `urn:ogc:def:crs:EPSG::${code}` : crs.definition } };
  yield `{"type":"FeatureCollection",${crs.name === LON_LAT.name ? '' : `"crs":${JSON.stringify(crsMember)},`}"features":[`;
  for (const [i, { polygons, attributes }] of records.entries()) {
    const id = getAttribute(attributes, 'id');
    const idMember = id === undefined || typeof id === 'boolean' ? '' : `"id":${formatValue(id, types.get('id'))},`;
    const properties = members.map(
      ({ name, type, key }) => `${key}:${formatValue(getAttribute(attributes, name), type)}`,
    );
    const geometry =
      polygons.length === 1
        ? { type: 'Polygon', coordinates: getCoordinates(polygons[0]) }
        : { type: 'MultiPolygon', coordinates: polygons.map(getCoordinates) };
    yield `${i > 0 ? ',' : ''}\n{"type":"Feature",${idMember}"properties":{${properties}},"geometry":${JSON.stringify(geometry)}}`;
  }
  yield '\n]}\n';
}

const formatValue = (value: Value, type?: Column['type']) =>
  type === 'integer' && value ? String(value) : JSON.stringify(value ?? null);

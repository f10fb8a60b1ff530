import { globals } from 'geotiff';
import type { Affine } from '../../../geo/affine.ts';
import { type Crs, getEpsgCode, getMetresPerUnit, isLocalGrid } from '../../../geo/crs.ts';
import { formatCustomWkt } from '../../../geo/wkt.ts';
import { createTransformTag, type Tag } from './tags.ts';

const DOUBLES = 34736;
const TEXT = 34737;
const USER_DEFINED = 32767;

type Keys = Record<string, number | string | ArrayLike<number>>;

export function createGeoTags(t: Affine, crs: Crs): Tag[] {
  // More programs read a scale and a tie point than a matrix.
  const position: Tag[] =
    t[2] === 0 && t[4] === 0 && t[1] > 0 && t[5] < 0
      ? [
          [33550, Float64Array.of(t[1], -t[5], 0)],
          [33922, Float64Array.of(0, 0, 0, t[0], t[3], 0)],
        ]
      : [createTransformTag(t)];
  return isLocalGrid(crs) ? position : [...position, ...encodeKeys({ ...getGeoKeys(crs), GTRasterTypeGeoKey: 1 })];
}

function getGeoKeys(crs: Crs): Keys {
  const [{ geoKeys }, code] = [crs, getEpsgCode(crs)];
  if (geoKeys) return geoKeys as Keys;
  if (code)
    return getMetresPerUnit(crs)
      ? { GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: code }
      : { GTModelTypeGeoKey: 2, GeographicTypeGeoKey: code };
  // GDAL and ArcGIS both read any other CRS from this citation.
  return { GTModelTypeGeoKey: USER_DEFINED, PCSCitationGeoKey: `ESRI PE String = ${formatCustomWkt(crs)}` };
}

/** Whether a GeoKey holds a length, angle or scale rather than a code. */
const isDouble = (id: number) => [2053, 2055, 2057, 2058, 2059, 2061, 2062].includes(id) || (id >= 3077 && id < 4096);

function encodeKeys(keys: Keys): Tag[] {
  const [doubles, text]: number[][] = [[], []];
  const entries = Object.entries(keys)
    .map(([name, value]) => ({ id: Number(globals.geoKeys[name as keyof typeof globals.geoKeys]), value }))
    .filter(({ id }) => id > 0)
    .sort((a, b) => a.id - b.id)
    .map(({ id, value }) => {
      if (typeof value === 'number' && !isDouble(id)) return [id, 0, 1, value];
      const [tag, list, added] =
        typeof value === 'string'
          ? [TEXT, text, new TextEncoder().encode(`${value}|`)]
          : [DOUBLES, doubles, typeof value === 'number' ? [value] : value];
      return [id, tag, added.length, list.push(...Array.from(added)) - added.length];
    });
  const tags: Tag[] = [[34735, Uint16Array.of(1, 1, 0, entries.length, ...entries.flat())]];
  if (doubles.length > 0) tags.push([DOUBLES, Float64Array.from(doubles)]);
  if (text.length > 0) tags.push([TEXT, Uint8Array.of(...text, 0)]);
  return tags;
}

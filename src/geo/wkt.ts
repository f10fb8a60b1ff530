import { type Crs, getEpsgCode, getMetresPerUnit, getProjParameters } from './crs.ts';
import { findLocalDatum, getDatumName } from './datum.ts';

const toDegrees = (radians: number) => Number(((radians * 180) / Math.PI).toFixed(11));

/**
 * WKT for a CRS without an EPSG code. GDAL reads every result; ArcGIS reads geographic and transverse Mercator ones.
 */
export function formatCustomWkt(crs: Crs): string {
  const { definition } = crs;
  if (!definition.startsWith('+')) return definition;
  const { a, b, projName, long0 = 0, lat0 = 0, k0 = 1, x0 = 0, y0 = 0, from_greenwich = 0 } = getProjParameters(crs);
  const toWgs84 = /\+towgs84=(\S+)/.exec(definition)?.[1].split(',').concat('0', '0', '0', '0').slice(0, 7);
  const datumCode = findLocalDatum(crs);
  const datum = `DATUM["${datumCode ? getDatumName(datumCode) : 'unknown'}",SPHEROID["unknown",${a},${a === b ? 0 : a / (a - b)}]${toWgs84 ? `,TOWGS84[${toWgs84}]` : ''}]`;
  const geographic = `GEOGCS["unknown",${datum},PRIMEM["${from_greenwich ? 'unknown' : 'Greenwich'}",${toDegrees(from_greenwich)}],UNIT["degree",0.0174532925199433]]`;
  const unit = getMetresPerUnit(crs);
  if (!unit) return geographic;
  const units = `UNIT["${unit === 1 ? 'metre' : 'unknown'}",${unit}]`;
  if (!/^(e?tmerc|utm)$/.test(projName) || definition.includes('+axis')) {
    return `PROJCS["User-defined CRS",${geographic},PROJECTION["custom_proj4"],${units},EXTENSION["PROJ4","${definition}"]]`;
  }
  const parameters = Object.entries({
    latitude_of_origin: toDegrees(lat0),
    central_meridian: toDegrees(long0),
    scale_factor: k0,
    false_easting: x0 / unit,
    false_northing: y0 / unit,
  }).map(([name, value]) => `PARAMETER["${name}",${value}]`);
  return `PROJCS["User-defined CRS",${geographic},PROJECTION["Transverse_Mercator"],${parameters},${units}]`;
}

export async function formatWkt(crs: Crs): Promise<string> {
  const code = getEpsgCode(crs);
  return (code && (await (await import('virtual:epsg-wkt')).loadEpsgWkt(code))) || formatCustomWkt(crs);
}

import type { Crs } from './crs.ts';
import { tryParseCrs } from './crs-text.ts';
import { parseGeoKeys } from './geokeys.ts';

type Keys = Parameters<typeof parseGeoKeys>[0] & { PCSCitationGeoKey?: string; GTCitationGeoKey?: string };

/** Returns the CRS of a GeoTIFF, or null if it declares none that is supported. */
export function parseTiffCrs(keys: Keys): Crs | null {
  const fromKeys = parseGeoKeys(keys);
  // ArcGIS and GDAL put a CRS that the keys cannot express into a citation, beside keys that only approximate it.
  const esriWkt = /ESRI PE String = (.*])/s.exec(`${keys.PCSCitationGeoKey} ${keys.GTCitationGeoKey}`)?.[1];
  return esriWkt && (!fromKeys || fromKeys.geoKeys) ? tryParseCrs(esriWkt) : fromKeys;
}

import geodesic from 'geographiclib-geodesic';
import type { Position } from './affine.ts';
import { type Crs, createReprojection, getEpsgCode, getMetresPerUnit, isLocalGrid, isOnWgs84, LON_LAT } from './crs.ts';
import { lookUpEpsgCode } from './geokeys.ts';
import { createLocalProjection, getUtmEpsgCode } from './measure.ts';

/** UTM and 6° Gauss-Krüger zones stay within this scale error. */
const MAX_SCALE_ERROR = 0.002;
/** Their meridian convergence stays within this, in degrees. */
const MAX_CONVERGENCE = 6;
const BASELINE_UNITS = 100;

const CGCS2000_GEOGRAPHIC = 4490;
/** CGCS2000 3° Gauss-Krüger zone n, from 25 to 45, without the zone prefix, is EPSG:4509 + n. */
const CGCS2000_ZONE_BASE = 4509;

/** Whether lengths in `crs` are ground lengths near `position`, with its axes pointing east and north. */
export function isTrueGrid(crs: Crs, [x, y]: Position): boolean {
  if (isLocalGrid(crs)) return true;
  const metresPerUnit = getMetresPerUnit(crs);
  if (!metresPerUnit) return false;
  const toLonLat = createReprojection(crs, LON_LAT);
  const [lon, lat] = toLonLat([x, y]);
  const isTrueAxis = (end: Position, expectedAzimuth: number) => {
    const [endLon, endLat] = toLonLat(end);
    const { s12 = NaN, azi1 = NaN } = geodesic.Geodesic.WGS84.Inverse(lat, lon, endLat, endLon);
    const scaleError = Math.abs((BASELINE_UNITS * metresPerUnit) / s12 - 1);
    return scaleError <= MAX_SCALE_ERROR && Math.abs(azi1 - expectedAzimuth) <= MAX_CONVERGENCE;
  };
  return isTrueAxis([x + BASELINE_UNITS, y], 90) && isTrueAxis([x, y + BASELINE_UNITS], 0);
}

/** `crs` itself if it is a true grid near `position`, and otherwise one that needs no datum shift. */
export function selectTrueGrid(crs: Crs, position: Position): Crs {
  if (isTrueGrid(crs, position)) return crs;
  if (!isOnWgs84(crs)) {
    const { definition } = createLocalProjection(crs, position);
    return { name: definition, definition };
  }
  const lonLat = createReprojection(crs, LON_LAT)(position);
  const zone = Math.round(lonLat[0] / 3);
  const isChinese = getEpsgCode(crs) === CGCS2000_GEOGRAPHIC && zone >= 25 && zone <= 45;
  return lookUpEpsgCode(isChinese ? CGCS2000_ZONE_BASE + zone : getUtmEpsgCode(lonLat)) as Crs;
}

import proj4 from 'proj4';
import type { Position } from './affine.ts';
import { findLocalDatum } from './datum.ts';
import { substituteSwissMercator } from './projection-methods.ts';
import { convertWktToProj, findHorizontalCrs } from './wkt-to-proj.ts';

export interface Crs {
  /** `EPSG:32647`, or a descriptive name for a CRS without a code. */
  readonly name: string;
  /** A PROJ string or WKT. */
  readonly definition: string;
  /** The GeoKeys of a user-defined GeoTIFF CRS, preserved so that exports can write them back. */
  readonly geoKeys?: object;
}

export const LON_LAT: Crs = { name: 'EPSG:4326', definition: '+proj=longlat +datum=WGS84' };

/** Engineering CRS in metres, for an image without a georeference. */
export const LOCAL_GRID: Crs = { name: 'Local grid', definition: 'LOCAL_CS["Local grid"]' };

const WGS84_SEMI_MAJOR_AXIS = 6378137;

export const isLocalGrid = ({ definition }: Crs) => definition === LOCAL_GRID.definition;

/** Fields that proj4js derives from a definition and omits from its types. Angles are in radians. */
interface ProjParameters {
  readonly a: number;
  readonly b: number;
  readonly projName: string;
  readonly axis?: string;
  readonly to_meter?: number;
  readonly from_greenwich?: number;
  readonly long0?: number;
  readonly lat0?: number;
  readonly k0?: number;
  readonly x0?: number;
  readonly y0?: number;
  readonly datum: { readonly datum_params?: number[] };
}

function createProjection({ definition }: Crs) {
  const wkt = definition.startsWith('+') ? undefined : findHorizontalCrs(definition);
  // A stored survey may hold WKT that only proj4js's own reader accepts, and must still open.
  return new proj4.Proj(substituteSwissMercator((wkt && convertWktToProj(wkt)) ?? definition));
}

export const getProjParameters = (crs: Crs) => createProjection(crs) as unknown as ProjParameters;

/** Semi-major and semi-minor axes in metres. Web Mercator projects from a sphere, but its datum is WGS 84. */
export function getEllipsoid(crs: Crs): { a: number; b: number } {
  const { a, b } = getProjParameters(crs);
  return a === b && a === WGS84_SEMI_MAJOR_AXIS ? getProjParameters(LON_LAT) : { a, b };
}

export const getEpsgCode = ({ name }: Crs) => Number(/^EPSG:(\d+)$/.exec(name)?.[1]) || undefined;

/** Returns undefined for a geographic CRS. */
export function getMetresPerUnit(crs: Crs): number | undefined {
  if (isLocalGrid(crs)) return 1;
  const { projName, to_meter = 1 } = getProjParameters(crs);
  return projName === 'longlat' ? undefined : to_meter;
}

/**
 * Positions are (easting, northing) or (longitude, latitude). The result is approximate unless both CRSs are on WGS 84
 * or `getDatum` supplies their proj4js datums: `createTransformer` is the exact alternative.
 */
export function createReprojection(
  from: Crs,
  to: Crs,
  getDatum?: (crs: Crs) => object,
): (position: Position) => Position {
  const [source, target] = [from, to].map((crs) =>
    Object.assign(createProjection(crs), getDatum && { datum: getDatum(crs), datumCode: undefined }),
  );
  const converter = proj4(source, target);
  // Files store the easting first whatever the official order, but axes that point west or south do so in files too.
  const hasReversedAxes = [from, to].some((crs) => /[ws]/.test(getProjParameters(crs).axis ?? ''));
  return ([x, y]) => converter.forward<[number, number]>([x, y], hasReversedAxes);
}

/**
 * Whether the datum lies within 2 m of WGS 84, as CGCS2000, ETRS89 and NAD83 do. Local datums, such as Xi'an 80 and
 * VN-2000, are up to hundreds of metres away, by offsets that vary with position.
 */
export function isOnWgs84(crs: Crs): boolean {
  if (isLocalGrid(crs) || findLocalDatum(crs)) return false;
  const { a, datum } = getProjParameters(crs);
  return a === WGS84_SEMI_MAJOR_AXIS && (datum.datum_params ?? []).slice(0, 3).every((metres) => Math.abs(metres) < 2);
}

/** A CRS that names no datum, as a PROJ string does, is taken to share the datum of another on the same ellipsoid. */
export function isSameDatum(first: Crs, second: Crs): boolean {
  if (isOnWgs84(first) || isOnWgs84(second)) return isOnWgs84(first) && isOnWgs84(second);
  const [firstDatum, secondDatum] = [first, second].map(findLocalDatum);
  if (firstDatum && secondDatum) return firstDatum === secondDatum;
  const [firstShift, secondShift] = [first, second].map((crs) => getProjParameters(crs).datum.datum_params);
  const hasDifferentShifts = firstShift
    ?.slice(0, 3)
    .some((metres, i) => Math.abs(metres - (secondShift?.[i] ?? metres)) > 2);
  return !hasDifferentShifts && Math.abs(getEllipsoid(first).a - getEllipsoid(second).a) < 1e-3;
}

/** Whether two definitions, such as an EPSG code and its Esri WKT, give the same coordinates at `near`. */
export function isSameCrs(first: Crs, second: Crs, near: Position): boolean {
  if (first === second) return true;
  if (isLocalGrid(first) || isLocalGrid(second)) return first.definition === second.definition;
  if (!isSameDatum(first, second)) return false;
  if (first.definition === second.definition) return true;
  const [x, y] = createReprojection(first, second, getUnshiftedDatum)(near);
  return Math.hypot(x - near[0], y - near[1]) < (getMetresPerUnit(first) ? 1e-2 : 1e-7);
}

/** A proj4js datum that makes a reprojection leave longitude and latitude unchanged. */
export const getUnshiftedDatum = () => new proj4.Proj('+proj=longlat +datum=none').datum;

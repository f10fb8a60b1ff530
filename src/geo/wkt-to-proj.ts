import {
  formatProjString,
  PROJECTION_METHODS,
  type ProjectionParameters,
  type ProjOptions,
} from './projection-methods.ts';
import { METHODS_BY_NAME, PARAMETERS_BY_NAME } from './wkt-names.ts';
import { findNode, listChildren, normalizeName, parseWktTree, type WktNode } from './wkt-tree.ts';

const HORIZONTAL_CRS = /^(PROJ|GEOG)CS$|^(PROJ|GEOG|GEOD|PROJECTED|GEOGRAPHIC|GEODETIC|DERIVEDPROJ)CRS$/;
const UNIT = /UNIT$/;
const DEGREE = Math.PI / 180;

/** The horizontal CRS of `wkt`, without the vertical CRS that may wrap or follow it. */
export const findHorizontalCrs = (wkt: string) => findNode(parseWktTree(wkt), HORIZONTAL_CRS);

/** Size of the unit that `node` declares, in metres, radians or unity. */
function getUnitSize(node: WktNode | undefined): number | undefined {
  const [unit] = listChildren(node, UNIT);
  return unit && Number(unit.values[1]);
}

/** Rounds off the error of unit sizes that are written to 15 digits, so that 90° stays exactly 90. */
const toDegrees = (value: number, unitSize: number) => Number(((value * unitSize) / DEGREE).toFixed(11));

/**
 * Translates WKT 1 (GDAL or Esri) or WKT 2 to a PROJ string. Returns undefined if the CRS has a method, parameter or
 * unit that is not supported. proj4js's own WKT reader is not used, because it drops those without an error.
 */
export function convertWktToProj(crs: WktNode): string | undefined {
  const [extension] = listChildren(crs, /^EXTENSION$/);
  if (extension?.values[0] === 'PROJ4' && extension.values[1]?.startsWith('+')) return extension.values[1];
  if (crs.keyword === 'DERIVEDPROJCRS' || findNode([crs], /^DERIVINGCONVERSION$/)) return undefined;

  const axes = listChildren(crs, /^AXIS$/);
  const unitSize = getUnitSize(crs) ?? getUnitSize(axes[0]);
  const geodetic = parseGeodeticOptions(crs);
  if (!geodetic) return undefined;
  if (!crs.keyword.startsWith('PROJ')) {
    const isInDegrees = toDegrees(1, unitSize ?? DEGREE) === 1;
    return isInDegrees ? formatProjString({ proj: 'longlat', ...geodetic }) : undefined;
  }
  const projection = parseProjection(crs, unitSize ?? 1);
  if (!projection) return undefined;
  const options = { proj: projection.proj, ...geodetic, axis: parseAxes(axes, projection.proj), ...projection };
  return formatProjString({ ...options, to_meter: unitSize });
}

/** WKT 1 gives angles in the unit of its GEOGCS. */
const getAngleUnitSize = (crs: WktNode) => getUnitSize(findNode([crs], /^GEOGCS$/)) ?? DEGREE;

function parseGeodeticOptions(crs: WktNode) {
  const ellipsoid = findNode([crs], /^(SPHEROID|ELLIPSOID)$/);
  const [semiMajorAxis, inverseFlattening] = [1, 2].map((index) => Number(ellipsoid?.values[index]));
  const a = semiMajorAxis * (getUnitSize(ellipsoid) ?? 1);
  const meridian = findNode([crs], /^PRIME(M|MERIDIAN)$/);
  // GDAL and Esri write the meridian in degrees, whatever the unit of the GEOGCS.
  const pm = toDegrees(Number(meridian?.values[1] ?? 0), getUnitSize(meridian) ?? DEGREE);
  if (!(a > 0 && inverseFlattening >= 0 && Number.isFinite(pm))) return undefined;
  const towgs84 = findNode([crs], /^TOWGS84$/)?.values.join();
  return { a, b: inverseFlattening ? a - a / inverseFlattening : a, pm: pm || undefined, towgs84 };
}

function parseProjection(crs: WktNode, metresPerUnit: number) {
  const [conversion = crs] = listChildren(crs, /^CONVERSION$/);
  const method = METHODS_BY_NAME.get(
    normalizeName(listChildren(conversion, /^(PROJECTION|METHOD)$/)[0]?.values[0] ?? ''),
  );
  if (!method) return undefined;
  const parameters: ProjectionParameters = {};
  const otherValues = new Map<string, number>();
  for (const parameter of listChildren(conversion, /^PARAMETER$/)) {
    const [name, value] = [normalizeName(parameter.values[0] ?? ''), Number(parameter.values[1])];
    const key = PARAMETERS_BY_NAME.get(name);
    const unitSize = getUnitSize(parameter);
    if (!Number.isFinite(value)) return undefined;
    if (!key) otherValues.set(name, value);
    else if (key === 'k_0') parameters[key] = value * (unitSize ?? 1);
    else if (/^[xyh]_0$/.test(key)) parameters[key] = value * (unitSize ?? metresPerUnit);
    else parameters[key] = toDegrees(value, unitSize ?? getAngleUnitSize(crs));
  }
  const options: ProjOptions = PROJECTION_METHODS[method](parameters);
  // Esri expresses Krovak's southing and westing by the absence of a rotation.
  if (method === 'krovak') return otherValues.get('xscale') === 1 ? undefined : options;
  if (otherValues.get('auxiliaryspheretype') === 0) otherValues.delete('auxiliaryspheretype');
  return otherValues.size === 0 ? options : undefined;
}

/** Files store the easting first whatever the official order, but axes that point west or south do so in files too. */
function parseAxes(axes: readonly WktNode[], proj: unknown): string | undefined {
  const directions = axes.slice(0, 2).map(({ values }) => values[1]?.[0].toLowerCase());
  // Both axes of a polar grid point north, or both south, along different meridians.
  if (directions[0] === directions[1] || proj === 'stere') return undefined;
  return /[ws]/.test(directions.join('')) ? `${directions.join('')}u` : undefined;
}

import proj4 from 'proj4';
import { RooftraceError } from '../i18n/error.ts';
import type { Crs } from './crs.ts';
import { lookUpEpsgCode } from './geokeys.ts';
import { hasUndeclaredAxes } from './projection-methods.ts';
import { convertWktToProj, findHorizontalCrs } from './wkt-to-proj.ts';
import { listChildren } from './wkt-tree.ts';

/** Parses an EPSG code, WKT 1 (GDAL or Esri), WKT 2 or a PROJ string. Returns null for an unsupported CRS. */
export function tryParseCrs(input: string): Crs | null {
  const text = input.trim();
  const code = /^(?:[^[]*EPSG\D[^[]*?|)(\d+)$/i.exec(text)?.[1];
  if (code) return lookUpEpsgCode(Number(code));
  if (text.startsWith('+')) return isValidProjString(text) ? { name: 'User-defined CRS', definition: text } : null;

  const wkt = findHorizontalCrs(text);
  if (!wkt) return null;
  const [authority, declaredCode] = listChildren(wkt, /^(AUTHORITY|ID)$/)[0]?.values ?? [];
  const registered = authority?.toUpperCase() === 'EPSG' && lookUpEpsgCode(Number(declaredCode));
  if (registered) return registered;
  const projString = convertWktToProj(wkt);
  if (!projString || hasUndeclaredAxes(projString) || !isValidProjString(projString)) return null;
  const isProjOnly = listChildren(wkt, /^PROJECTION$/)[0]?.values[0] === 'custom_proj4';
  return { name: wkt.values[0], definition: isProjOnly ? projString : wkt.text };
}

/** As `tryParseCrs`, for user input. Throws for an unsupported CRS. */
export function parseCrs(text: string): Crs {
  const crs = tryParseCrs(text);
  if (crs) return crs;
  throw new RooftraceError('crs.unsupported', { text });
}

function isValidProjString(definition: string): boolean {
  try {
    return Boolean(proj4(definition));
  } catch {
    return false;
  }
}

import { type Crs, LOCAL_GRID, LON_LAT } from '../../geo/crs.ts';
import { tryParseCrs } from '../../geo/crs-text.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { ReadContext } from '../format.ts';

/** The CRS that a file declares, as a code, a URN or WKT. It is not parsed if the user has overridden it. */
export function parseDeclaredCrs(fileName: string, text: string, { crs: chosenCrs }: ReadContext): Crs {
  if (chosenCrs) return chosenCrs;
  if (/(CRS84|:4326)$/.test(text)) return LON_LAT;
  const crs = /^(LOCAL_CS|ENGCRS)/.test(text) ? LOCAL_GRID : tryParseCrs(text);
  if (crs) return crs;
  throw new RooftraceError('vector.unknownCrs', { fileName, crsText: text.slice(0, 80) });
}

import proj4 from 'proj4';
import { RooftraceError } from '../i18n/error.ts';
import type { Position } from './affine.ts';
import {
  type Crs,
  createReprojection,
  getEllipsoid,
  getUnshiftedDatum,
  isLocalGrid,
  isOnWgs84,
  isSameCrs,
  isSameDatum,
} from './crs.ts';

/**
 * Helmert transformation from a local datum to WGS 84, as in PROJ's `towgs84`: three translations in metres, optionally
 * followed by three rotations in arcseconds (position vector convention) and a scale difference in ppm.
 */
export type DatumShift = readonly number[];

export function parseDatumShift(text: string): DatumShift {
  const numbers = text
    .split(/[\s,;，]+/)
    .filter(Boolean)
    .map(Number);
  if ([3, 7].includes(numbers.length) && numbers.every((value) => Math.abs(value) < 5000)) return numbers;
  throw new RooftraceError('crs.invalidDatumShift');
}

/** Throws where the datums differ by an unknown shift, instead of guessing it. `near` is any position in the input. */
export function createTransformer(
  from: Crs,
  to: Crs,
  near: Position,
  shift?: DatumShift,
): (position: Position) => Position {
  if (isSameCrs(from, to, near)) return (position) => position;
  if (isLocalGrid(from) || isLocalGrid(to))
    throw new RooftraceError('crs.localGrid', { crsName: (isLocalGrid(from) ? to : from).name });
  if (isSameDatum(from, to)) return createReprojection(from, to, getUnshiftedDatum);
  const names = { from: from.name, to: to.name };
  const [local, otherLocal] = [from, to].filter((crs) => !isOnWgs84(crs));
  if (otherLocal) throw new RooftraceError('crs.twoLocalDatums', names);
  if (!shift) throw new RooftraceError('crs.datumShiftRequired', { ...names, local: local.name });
  return createReprojection(from, to, (crs) => {
    const { a, b } = getEllipsoid(crs);
    return new proj4.Proj(`+proj=longlat +a=${a} +b=${b} +towgs84=${crs === local ? shift : '0,0,0'}`).datum;
  });
}

import { type Crs, getMetresPerUnit, isLocalGrid, isOnWgs84, LON_LAT } from '../../geo/crs.ts';
import { createTransformer, type DatumShift } from '../../geo/transformer.ts';
import { selectTrueGrid } from '../../geo/true-grid.ts';
import type { Point } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { VectorFormat } from '../format.ts';

interface CrsOptions {
  readonly crs?: Crs;
  readonly shift?: DatumShift;
}

/** Throws if the format cannot hold the chosen CRS, or the transformation to it is unknown. */
export function resolveOutputCrs(format: VectorFormat, sourceCrs: Crs, samplePoint: Point, options: CrsOptions) {
  const crs = selectCrs(format, sourceCrs, samplePoint, options);
  return { crs, move: createTransformer(sourceCrs, crs, samplePoint, options.shift) };
}

function selectCrs(
  format: VectorFormat,
  sourceCrs: Crs,
  samplePoint: Point,
  { crs: chosenCrs, shift }: CrsOptions,
): Crs {
  const formatName = format.name;
  if (format.crs === 'lon-lat') {
    if (chosenCrs && chosenCrs.name !== LON_LAT.name)
      throw new RooftraceError('vector.needsLonLat', { formatName, crsName: chosenCrs.name });
    return LON_LAT;
  }
  // On an older datum without a shift, longitude and latitude would put buildings off their roofs.
  if (format.crs === 'lon-lat-by-default')
    return chosenCrs ?? (isOnWgs84(sourceCrs) || (shift && !isLocalGrid(sourceCrs)) ? LON_LAT : sourceCrs);
  if (format.crs !== 'grid') return chosenCrs ?? sourceCrs;
  if (chosenCrs && !getMetresPerUnit(chosenCrs))
    throw new RooftraceError('vector.needsGrid', { formatName, crsName: chosenCrs.name });
  return chosenCrs ?? selectTrueGrid(sourceCrs, samplePoint);
}

import type { Crs } from '../../geo/crs.ts';
import type { Point } from '../../geometry/polygon.ts';

/** How to interpret the numbers in a file. Each member overrides what the file or its format says. */
export interface CoordinateReading {
  readonly fileCrs?: Crs;
  /** `yx` is northing before easting, or latitude before longitude. */
  readonly axisOrder?: 'xy' | 'yx';
  /** A Gauss-Krüger zone number to add before each easting, or `remove` to drop the one that is there. */
  readonly zonePrefix?: number | 'remove';
}

const ZONE_WIDTH_METRES = 1e6;

export const getZonePrefix = (easting: number) => Math.floor(easting / ZONE_WIDTH_METRES);

/** Converts a file's pair of numbers to an easting and a northing. Undefined if they need no conversion. */
export function createCoordinateFix({
  axisOrder,
  zonePrefix,
}: CoordinateReading): ((point: Point) => Point) | undefined {
  if (axisOrder !== 'yx' && zonePrefix === undefined) return undefined;
  return ([first, second]) => {
    const [x, y] = axisOrder === 'yx' ? [second, first] : [first, second];
    if (zonePrefix === undefined) return [x, y];
    return [(x % ZONE_WIDTH_METRES) + (zonePrefix === 'remove' ? 0 : zonePrefix * ZONE_WIDTH_METRES), y];
  };
}

// Corrections to the EPSG definitions of geotiff-geokeys-to-proj4, found by readers/test_crs.py.

/** Hotine oblique Mercator variant A, whose false origin the library places as in variant B. */
const HOTINE_VARIANT_A_CODES = [
  3078, 3079, 3167, 3168, 3375, 3376, 3468, 3591, 5247, 6394, 6497, 6808, 6809, 6810, 6811, 6840, 6841, 6842, 6843,
  24571, 26731, 26931, 29874,
];

/** Ellipsoidal equidistant cylindrical, Laborde, and geographic CRSs in grads. */
const UNSUPPORTED_CODES = [4087, 32662, 8441, 29701, 4807, 4810, 4811, 4816, 4821, 4901];

/** Returns the corrected PROJ string of an EPSG code, or undefined if the CRS is not supported. */
export function correctEpsgDefinition(code: number, definition: string): string | undefined {
  if (UNSUPPORTED_CODES.includes(code)) return undefined;
  return (
    definition
      // Files store the easting first whatever the official order.
      .replace(/ \+axis=(\w\w)\w?/, (_, axes) => (/[ws]/.test(axes) ? ` +axis=${axes}u` : ''))
      // The library misnames Mercator's standard parallel.
      .replace(/\+lat_1=(\S+) \+lat_ts(?= )/, '+lat_ts=$1')
      .concat(HOTINE_VARIANT_A_CODES.includes(code) ? ' +no_uoff' : '')
  );
}

/** Projection parameters under PROJ's names: angles in degrees, lengths in metres. */
export type ProjectionParameters = Partial<
  Record<'lat_0' | 'lon_0' | 'lat_1' | 'lat_2' | 'k_0' | 'x_0' | 'y_0' | 'alpha' | 'gamma' | 'h_0', number>
>;

/** Options of a PROJ string. `true` is a flag without a value. */
export type ProjOptions = Record<string, string | number | true | undefined>;

type Method = (parameters: ProjectionParameters) => ProjOptions;

const createMethod =
  (proj: string): Method =>
  (parameters) => ({ proj, ...parameters });

const obliqueMercator: Method = ({ lon_0, alpha, gamma = alpha, ...others }) => ({
  proj: 'omerc',
  lonc: lon_0,
  alpha,
  gamma,
  ...others,
});

/**
 * The projection methods on which proj4js agrees with PROJ, as checked by readers/test_crs.py. A CRS with any other
 * method is refused, because proj4js ignores what it does not implement.
 */
export const PROJECTION_METHODS = {
  transverseMercator: createMethod('tmerc'),
  transverseMercatorSouth: (parameters) => ({ proj: 'tmerc', ...parameters, axis: 'wsu' }),
  lambertConformalConic: ({ lat_0, lat_1 = lat_0, lat_2 = lat_1, ...others }) => ({
    proj: 'lcc',
    ...{ lat_0, lat_1, lat_2, ...others },
  }),
  albers: createMethod('aea'),
  cassini: createMethod('cass'),
  colombiaUrban: createMethod('col_urban'),
  lambertAzimuthal: createMethod('laea'),
  newZealandMapGrid: createMethod('nzmg'),
  obliqueStereographic: createMethod('sterea'),
  stereographic: createMethod('stere'),
  polyconic: createMethod('poly'),
  equalEarth: createMethod('eqearth'),
  // The only CRSs with this method are those of S-JTSK, whose cone proj4js has built in.
  krovak: ({ lat_0, lon_0, k_0, x_0, y_0 }) => ({ proj: 'krovak', lat_0, lon_0, k_0, x_0, y_0 }),
  hotineVariantA: (parameters) => ({ ...obliqueMercator(parameters), no_uoff: true }),
  hotineVariantB: obliqueMercator,
  mercator: ({ lat_0, lat_1 = lat_0, k_0, ...others }) =>
    lat_1 ? { proj: 'merc', lat_ts: lat_1, ...others } : { proj: 'merc', k_0, ...others },
  // Spherical formulas on the WGS 84 datum.
  webMercator: ({ lon_0, x_0, y_0 }) => ({ proj: 'merc', lon_0, x_0, y_0, a: 6378137, b: 6378137 }),
  polarStereographic: ({ lat_0 = 90, lat_1 = lat_0, k_0, ...others }) => ({
    proj: 'stere',
    lat_0: lat_1 < 0 ? -90 : 90,
    ...(Math.abs(lat_1) === 90 ? { k_0 } : { lat_ts: lat_1 }),
    ...others,
  }),
} satisfies Record<string, Method>;

export type ProjectionMethod = keyof typeof PROJECTION_METHODS;

export function formatProjString(options: ProjOptions): string {
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => (value === true ? `+${name}` : `+${name}=${value}`))
    .join(' ');
}

/** The Austrian cadastral grids (Cassini, from Ferro) count south and west, which GeoKeys and Esri WKT cannot declare. */
export const hasUndeclaredAxes = (projString: string) => /\+proj=cass .*\+pm=-17\.6/.test(projString);

/**
 * proj4js's oblique Mercator gives NaN for some origins at an azimuth of 90°, as in the Swiss grids. Its dedicated
 * method is stable, but needs the inverse flattening.
 */
export function substituteSwissMercator(projString: string): string {
  const getValue = (name: string) => Number(new RegExp(`\\+${name}=(\\S+)`).exec(projString)?.[1]);
  const [a, b] = [getValue('a'), getValue('b')];
  const isSwiss = getValue('alpha') === 90 && getValue('gamma') === 90 && !projString.includes('+no_uoff');
  if (!isSwiss || !(a > b)) return projString;
  return `${projString.replace('=omerc', '=somerc').replace('+lonc=', '+lon_0=')} +rf=${a / (a - b)}`;
}

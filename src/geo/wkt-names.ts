import type { ProjectionMethod, ProjectionParameters } from './projection-methods.ts';
import { normalizeName } from './wkt-tree.ts';

// The names that EPSG (WKT 2), GDAL (WKT 1) and Esri give to projection methods and their parameters.

function indexNames<Key extends string>(names: Record<Key, string[]>): Map<string, Key> {
  const keys = Object.keys(names) as Key[];
  return new Map(keys.flatMap((key) => names[key].map((name) => [normalizeName(name), key] as const)));
}

export const METHODS_BY_NAME = indexNames<ProjectionMethod>({
  transverseMercator: ['Transverse Mercator', 'Gauss_Kruger', 'Transverse_Mercator_Complex'],
  transverseMercatorSouth: ['Transverse Mercator (South Orientated)'],
  lambertConformalConic: [
    'Lambert Conic Conformal (1SP)',
    'Lambert Conic Conformal (2SP)',
    'Lambert_Conformal_Conic',
    'Lambert_Conformal_Conic_1SP',
    'Lambert_Conformal_Conic_2SP',
  ],
  albers: ['Albers Equal Area', 'Albers_Conic_Equal_Area', 'Albers'],
  cassini: ['Cassini-Soldner', 'Cassini'],
  colombiaUrban: ['Colombia Urban', 'IGAC_Plano_Cartesiano'],
  lambertAzimuthal: ['Lambert Azimuthal Equal Area'],
  newZealandMapGrid: ['New Zealand Map Grid'],
  obliqueStereographic: ['Oblique Stereographic', 'Double_Stereographic'],
  stereographic: ['Stereographic'],
  polyconic: ['American Polyconic', 'Polyconic'],
  equalEarth: ['Equal Earth'],
  krovak: ['Krovak', 'Krovak (North Orientated)'],
  hotineVariantA: [
    'Hotine Oblique Mercator (variant A)',
    'Hotine_Oblique_Mercator',
    'Hotine_Oblique_Mercator_Azimuth_Natural_Origin',
    'Rectified_Skew_Orthomorphic_Natural_Origin',
  ],
  hotineVariantB: [
    'Hotine Oblique Mercator (variant B)',
    'Hotine_Oblique_Mercator_Azimuth_Center',
    'Rectified_Skew_Orthomorphic_Center',
  ],
  mercator: ['Mercator (variant A)', 'Mercator (variant B)', 'Mercator_1SP', 'Mercator_2SP', 'Mercator'],
  webMercator: ['Popular Visualisation Pseudo Mercator', 'Mercator_Auxiliary_Sphere'],
  polarStereographic: [
    'Polar Stereographic (variant A)',
    'Polar Stereographic (variant B)',
    'Polar_Stereographic',
    'Stereographic_North_Pole',
    'Stereographic_South_Pole',
  ],
});

export const PARAMETERS_BY_NAME = indexNames<keyof ProjectionParameters>({
  lat_0: [
    'Latitude of natural origin',
    'Latitude of false origin',
    'Latitude of projection centre',
    'latitude_of_origin',
    'latitude_of_center',
  ],
  lon_0: [
    'Longitude of natural origin',
    'Longitude of false origin',
    'Longitude of projection centre',
    'Longitude of origin',
    'central_meridian',
    'longitude_of_center',
  ],
  lat_1: ['Latitude of 1st standard parallel', 'Latitude of standard parallel', 'standard_parallel_1'],
  lat_2: ['Latitude of 2nd standard parallel', 'standard_parallel_2'],
  k_0: [
    'Scale factor at natural origin',
    'Scale factor on initial line',
    'Scale factor at projection centre',
    'Scale factor on pseudo standard parallel',
    'scale_factor',
  ],
  x_0: ['False easting', 'Easting at false origin', 'Easting at projection centre'],
  y_0: ['False northing', 'Northing at false origin', 'Northing at projection centre'],
  alpha: ['Azimuth of initial line', 'Azimuth at projection centre', 'Co-latitude of cone axis', 'azimuth'],
  gamma: ['Angle from Rectified to Skew Grid', 'rectified_grid_angle', 'XY_Plane_Rotation'],
  h_0: ['Projection plane origin height', 'Height'],
});

import { type GeoKeys, toProj4 } from 'geotiff-geokeys-to-proj4';
import type { Crs } from './crs.ts';
import { correctEpsgDefinition } from './epsg-corrections.ts';
import {
  formatProjString,
  hasUndeclaredAxes,
  PROJECTION_METHODS,
  type ProjectionMethod,
} from './projection-methods.ts';

type Keys = GeoKeys & { GTModelTypeGeoKey?: number; ProjRectifiedGridAngleGeoKey?: number };

const USER_DEFINED = 32767;
const GEOGRAPHIC_MODEL = 2;
const DEGREE_UNITS = [9102, 9122];

/** By the value of ProjCoordTransGeoKey. */
const METHODS: Record<number, ProjectionMethod> = {
  1: 'transverseMercator',
  3: 'hotineVariantA',
  7: 'mercator',
  8: 'lambertConformalConic',
  9: 'lambertConformalConic',
  10: 'lambertAzimuthal',
  11: 'albers',
  14: 'stereographic',
  15: 'polarStereographic',
  16: 'obliqueStereographic',
  18: 'cassini',
  22: 'polyconic',
  26: 'newZealandMapGrid',
  27: 'transverseMercatorSouth',
  9815: 'hotineVariantB',
};

/** Returns the CRS that a GeoTIFF's keys describe, or null if they describe none that is supported. */
export function parseGeoKeys(keys: Keys): Crs | null {
  const isGeographic = keys.GTModelTypeGeoKey === GEOGRAPHIC_MODEL;
  const code = (isGeographic ? keys.GeographicTypeGeoKey : keys.ProjectedCSTypeGeoKey) ?? USER_DEFINED;
  if (code === USER_DEFINED) {
    const definition = convertUserDefinedKeys(keys, isGeographic);
    return definition && !hasUndeclaredAxes(definition)
      ? { name: 'User-defined CRS', definition, geoKeys: keys }
      : null;
  }
  // The library would let the keys that programs write beside a code override that code.
  const { ProjLinearUnitsGeoKey, ProjLinearUnitSizeGeoKey } = keys;
  const converted = convertKeys({ ProjectedCSTypeGeoKey: code, ProjLinearUnitsGeoKey, ProjLinearUnitSizeGeoKey });
  const definition = converted && correctEpsgDefinition(code, converted.proj4);
  if (!definition) return null;
  // The library leaves a unit that has its own key for the caller to apply.
  const unit = ProjLinearUnitsGeoKey && !isGeographic ? ` +to_meter=${converted.conversionParameters.x}` : '';
  return { name: `EPSG:${code}`, definition: definition + unit };
}

export const lookUpEpsgCode = (code: number) => parseGeoKeys({ ProjectedCSTypeGeoKey: code });

function convertKeys(keys: GeoKeys) {
  const result = toProj4(keys);
  return Object.keys(result.errors).length > 0 ? undefined : result;
}

/** The library supplies the ellipsoid, the unit and projections that have a code. It misreads projection parameters. */
function convertUserDefinedKeys(keys: Keys, isGeographic: boolean): string | undefined {
  const converted = convertKeys({
    ...keys,
    ...{ ProjectedCSTypeGeoKey: undefined, VerticalCSTypeGeoKey: undefined, ProjCoordTransGeoKey: undefined },
  });
  if (!converted?.proj4.match(/\+(a|ellps|datum)=/)) return undefined;
  const geodetic = converted.proj4.match(/\+(ellps|datum|a|b|pm|towgs84)=\S+/g)?.join(' ');
  if (isGeographic) {
    const isInDegrees = DEGREE_UNITS.includes(keys.GeogAngularUnitsGeoKey ?? DEGREE_UNITS[0]);
    return isInDegrees ? `+proj=longlat ${geodetic}` : undefined;
  }
  const { ProjLinearUnitsGeoKey, ProjLinearUnitSizeGeoKey, ProjectionGeoKey = USER_DEFINED } = keys;
  const unit = toProj4({ ProjectedCSTypeGeoKey: 3857, ProjLinearUnitsGeoKey, ProjLinearUnitSizeGeoKey })
    .conversionParameters.x;
  const method = METHODS[keys.ProjCoordTransGeoKey ?? 0];
  if (!method) {
    const isTransverseMercator = ProjectionGeoKey !== USER_DEFINED && /\+proj=(tmerc|lcc) /.test(converted.proj4);
    return isTransverseMercator ? `${converted.proj4.replace(/ \+axis=\w+/, '')} +to_meter=${unit}` : undefined;
  }
  const projection = PROJECTION_METHODS[method](readParameters(keys, unit));
  return `${formatProjString(projection)} ${geodetic} +to_meter=${unit}`;
}

function readParameters(keys: Keys, metresPerUnit: number) {
  const scale = (value: number | undefined) => value && value * metresPerUnit;
  return {
    lat_0: keys.ProjNatOriginLatGeoKey ?? keys.ProjFalseOriginLatGeoKey ?? keys.ProjCenterLatGeoKey,
    lon_0:
      keys.ProjStraightVertPoleLongGeoKey ??
      keys.ProjNatOriginLongGeoKey ??
      keys.ProjFalseOriginLongGeoKey ??
      keys.ProjCenterLongGeoKey,
    lat_1: keys.ProjStdParallel1GeoKey,
    lat_2: keys.ProjStdParallel2GeoKey,
    k_0: keys.ProjScaleAtNatOriginGeoKey ?? keys.ProjScaleAtCenterGeoKey,
    x_0: scale(keys.ProjFalseEastingGeoKey ?? keys.ProjFalseOriginEastingGeoKey ?? keys.ProjCenterEastingGeoKey),
    y_0: scale(keys.ProjFalseNorthingGeoKey ?? keys.ProjFalseOriginNorthingGeoKey ?? keys.ProjCenterNorthingGeoKey),
    alpha: keys.ProjAzimuthAngleGeoKey,
    gamma: keys.ProjRectifiedGridAngleGeoKey,
  };
}

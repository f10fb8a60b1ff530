import { expect, test } from 'vitest';
import {
  composeAffines,
  createRotation,
  createScaling,
  createTranslation,
  getAxisScales,
  invertAffine,
  transformPoint,
} from './affine.ts';
import { createReprojection, isOnWgs84, LON_LAT } from './crs.ts';
import { tryParseCrs } from './crs-text.ts';
import { lookUpEpsgCode, parseGeoKeys } from './geokeys.ts';
import { createGeoreference, getPixelToGround } from './georeference.ts';

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test('affine transforms compose from first to last, and invert', () => {
  const t = composeAffines(createScaling(2, 3), createRotation(Math.PI / 2), createTranslation(10, 20));
  expect(transformPoint(t, [1, 1])).toEqual(closeTo([7, 22], 9));
  expect(transformPoint(invertAffine(t), [7, 22])).toEqual(closeTo([1, 1], 9));
});

// UTM, Gauss-Krüger with a zone prefix, US feet, Web Mercator, axes that point west and south, and two that need a correction.
test.each([
  [32647, [98.9, 28.5], [490213.502, 3152596.03]],
  [4521, [98.9, 28.5], [33490209.586, 3153857.573]],
  [2263, [-74, 40.7], [984250.0, 194305.339]],
  [3857, [85.5, 27.6], [9517816.463, 3198635.903]],
  [2048, [19.2, -33], [-18690.659, 3652765.81]],
  [3375, [102, 4], [445072.333, 442508.899]],
  [5641, [-40, -5], [5333756.395, 9446751.126]],
])('EPSG:%d agrees with PROJ', (code, lonLat, position) => {
  expect(createReprojection(LON_LAT, lookUpEpsgCode(code))(lonLat)).toEqual(closeTo(position, 2));
});

test('reads a user-defined projection, and refuses keys that describe none', () => {
  const local = { GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: 32767, GeographicTypeGeoKey: 4490 };
  const projection = { ProjCoordTransGeoKey: 1, ProjNatOriginLongGeoKey: 98.9, ProjFalseEastingGeoKey: 500000 };
  expect(createReprojection(parseGeoKeys({ ...local, ...projection }), LON_LAT)([500000, 0])).toEqual(
    closeTo([98.9, 0], 9),
  );
  expect([parseGeoKeys(local), parseGeoKeys({}), lookUpEpsgCode(99999)]).toEqual([null, null, null]);
});

test('a projected code overrides the geographic key beside it', () => {
  expect(parseGeoKeys({ ProjectedCSTypeGeoKey: 32647, GeographicTypeGeoKey: 4326 })).toEqual(lookUpEpsgCode(32647));
});

// US feet, a height system after the grid, and northing named first.
test.each([
  [
    'PROJCS["NAD_1983_StatePlane_New_York_Long_Island_FIPS_3104_Feet",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Lambert_Conformal_Conic"],PARAMETER["False_Easting",984250.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-74.0],PARAMETER["Standard_Parallel_1",41.0333333333333],PARAMETER["Standard_Parallel_2",40.6666666666667],PARAMETER["Latitude_Of_Origin",40.1666666666667],UNIT["US survey foot",0.304800609601219]]',
    [-72.73, 41.085],
    [1334350.706, 337114.762],
  ],
  [
    'PROJCS["WGS_1984_UTM_Zone_47N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",99.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]],VERTCS["EGM96_Geoid",VDATUM["EGM96_Geoid"],PARAMETER["Vertical_Shift",0.0],PARAMETER["Direction",1.0],UNIT["Meter",1.0]]',
    [99.3, 42.2],
    [524767.346, 4672025.939],
  ],
  [
    'PROJCS["CGCS2000 / 3-degree Gauss-Kruger CM 99E",GEOGCS["China Geodetic Coordinate System 2000",DATUM["China_2000",SPHEROID["CGCS2000",6378137,298.257222101]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",0],PARAMETER["central_meridian",99],PARAMETER["scale_factor",1],PARAMETER["false_easting",500000],PARAMETER["false_northing",0],UNIT["metre",1]]',
    [99.3, 32.295],
    [528256.859, 3574604.33],
  ],
])('WKT agrees with PROJ: %#', (text, lonLat, position) => {
  expect(createReprojection(LON_LAT, tryParseCrs(text))(lonLat)).toEqual(closeTo(position, 2));
});

test('isOnWgs84 separates geocentric datums from local ones', () => {
  expect([4326, 3857, 4542, 25832, 2263].filter((code) => !isOnWgs84(lookUpEpsgCode(code)))).toEqual([]);
  expect([2345, 21417, 6207, 27700, 3405, 2100].filter((code) => isOnWgs84(lookUpEpsgCode(code)))).toEqual([]);
});

test('ground metres are not Web Mercator’s metres', () => {
  const [x, y] = createReprojection(LON_LAT, lookUpEpsgCode(3857))([10, 60]);
  const placement = createGeoreference({ width: 2, height: 2 }, [x, 1, 0, y, 0, -1], lookUpEpsgCode(3857));
  expect(getAxisScales(getPixelToGround(placement))).toEqual(closeTo([0.5013, 0.5004], 4));
});

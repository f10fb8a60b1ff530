import { expect, test } from 'vitest';
import { isSameCrs, LON_LAT } from './crs.ts';
import { parseCrs, tryParseCrs } from './crs-text.ts';
import { createLocalProjection } from './measure.ts';
import { parseTiffCrs } from './tiff-crs.ts';
import { createTransformer } from './transformer.ts';
import { formatCustomWkt } from './wkt.ts';

// Expected coordinates are PROJ's. readers/test_crs.py covers the whole EPSG database.

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const transform = (from, to, position, shift) => createTransformer(from, to, position, shift)(position);
const createEsriWkt = (datum, method, parameters) =>
  `PROJCS["a",GEOGCS["b",DATUM["${datum}",SPHEROID["c",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["${method}"],${Object.entries(parameters).map(([name, value]) => `PARAMETER["${name}",${value}]`)},UNIT["Meter",1.0]]`;

const HANOI = [583000, 2322000];
const UTM_48N = { False_Easting: 500000, Central_Meridian: 105, Scale_Factor: 0.9996 };

test.each([
  ['code', parseCrs('3405')],
  ['Esri WKT', parseCrs(createEsriWkt('D_Vietnam_2000', 'Transverse_Mercator', UTM_48N))],
])('VN-2000 as %s needs a datum shift, although its ellipsoid is that of WGS 84', (_, crs) => {
  expect(isSameCrs(crs, parseCrs('32648'), HANOI)).toBe(false);
  expect(isSameCrs(crs, parseCrs('3405'), HANOI)).toBe(true);
  expect(() => transform(crs, LON_LAT, HANOI)).toThrow(expect.objectContaining({ code: 'crs.datumShiftRequired' }));
  const shift = [-191.90441429, -39.30318279, -111.45032835, 0.00928836, -0.01975479, 0.00427372, 0.252906278];
  expect(transform(crs, LON_LAT, HANOI, shift)).toEqual(closeTo([105.80047, 20.99581], 4));
});

test('a local projection keeps the datum of its CRS, in WKT too', () => {
  const crs = parseCrs('3405');
  const local = createLocalProjection(crs, HANOI);
  for (const target of [local, parseCrs(formatCustomWkt(local))])
    expect(transform(crs, target, HANOI)).toEqual(closeTo([0, 0], 3));
});

test('two datums on one ellipsoid are not taken for one', () => {
  expect(() => transform(parseCrs('23029'), parseCrs('27493'), [490000, 4290000])).toThrow(
    expect.objectContaining({ code: 'crs.twoLocalDatums' }),
  );
});

test('an Esri citation overrides user-defined keys that approximate it', () => {
  const wkt = createEsriWkt('D_WGS_1984', 'Mercator_Auxiliary_Sphere', {
    Central_Meridian: 0,
    Auxiliary_Sphere_Type: 0,
  });
  const keys = { GeographicTypeGeoKey: 4326, ProjCoordTransGeoKey: 7, PCSCitationGeoKey: `ESRI PE String = ${wkt}` };
  expect(transform(LON_LAT, parseTiffCrs(keys), [85.5, 27.6])).toEqual(closeTo([9517816.463, 3198635.903], 2));
});

test.each([
  createEsriWkt('D_WGS_1984', 'Winkel_Tripel', {}),
  createEsriWkt('D_WGS_1984', 'Transverse_Mercator', { ...UTM_48N, Ellipsoid_Scaling_Factor: 1.00003 }),
  createEsriWkt('D_WGS_1984', 'Transverse_Mercator', UTM_48N).slice(0, -1),
  'EPSG:8441',
])('an unsupported method or parameter is refused: %#', (text) => {
  expect(tryParseCrs(text)).toBeNull();
});

test('the Swiss grid is read from WKT without a code', () => {
  const wkt =
    'PROJCS["a",GEOGCS["b",DATUM["CH1903+",SPHEROID["Bessel",6377397.155,299.1528128]],UNIT["degree",0.0174532925199433]],PROJECTION["Hotine_Oblique_Mercator_Azimuth_Center"],PARAMETER["latitude_of_center",46.9524055555556],PARAMETER["longitude_of_center",7.43958333333333],PARAMETER["azimuth",90],PARAMETER["scale_factor",1],PARAMETER["false_easting",2600000],PARAMETER["false_northing",1200000],UNIT["metre",1]]';
  expect(transform(parseCrs(wkt), parseCrs('4150'), [2700000, 1100000])).toEqual(closeTo([8.7316274, 46.045333], 6));
});

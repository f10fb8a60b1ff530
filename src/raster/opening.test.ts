import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { composeAffines, createScaling, createTranslation } from '../geo/affine.ts';
import { PIXEL_TO_CRS } from '../sample/village.ts';
import { generatePixels, getPixel } from './image.fixture.ts';
import { getMetresPerPixel } from './image-info.ts';
import { createMemoryLevel, readRect } from './level.ts';
import { openOrthophoto } from './orthophoto.ts';
import { createRect } from './rect.ts';
import { encodeGeoTiff } from './tiff/writing/plain.ts';

const pixelFixture = generatePixels(60, 40, (x, y) => (x + y < 9 ? undefined : [x * 4, y * 6, 0]));
const createEncoder = (pixels = pixelFixture) => sharp(pixels.data, { raw: { ...pixels, channels: 4 } });
const png = await createEncoder().png().toBuffer();
const jpeg = await createEncoder().jpeg({ quality: 95 }).withMetadata({ orientation: 6 }).toBuffer();
const bareTiff = await createEncoder().tiff({ compression: 'lzw' }).toBuffer();
const createGeoTiff = (pixels, pixelToCrs, epsg = 32647) => new Blob(encodeGeoTiff(pixels, pixelToCrs, epsg));

const openFiles = (files, options) =>
  openOrthophoto({ files: Object.entries(files).map(([name, content]) => new File([content], name)), ...options });
const readWholeImage = ({ levels: [level] }) => readRect(level, createRect(0, 0, level));
const closeTo = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

const WORLD = '0.15\n0\n0\n-0.15\n491200.075\n3152399.925\n';
const DECLARED_TRANSFORM = [491200, 0.15, 0, 3152400, 0, -0.15];
const PRJ =
  'PROJCS["CGCS2000_3_Degree_GK_CM_99E",GEOGCS["GCS_China_Geodetic_Coordinate_System_2000",DATUM["D_China_2000",SPHEROID["CGCS2000",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Gauss_Kruger"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",99.0],PARAMETER["Scale_Factor",1.0],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';
const createAuxXml = (content) => `<PAMDataset>${content}</PAMDataset>`;

describe('the georeference', () => {
  test.each([
    { 'a.png': png, 'a.pgw': WORLD, 'a.prj': PRJ },
    { '村 1.2.JPG': jpeg, '村 1.2.jgw': WORLD, '村 1.2.PRJ': PRJ, '._村 1.2.JPG': 'from macOS', 'notes.txt': '' },
    {
      'a.tiff': bareTiff,
      'a.tfw': `\uFEFF ${WORLD.replaceAll('.', ',').replaceAll('\n', ' \r\n\r\n')}`,
      'a.prj': `${PRJ}\r\n`,
    },
    { 'a.wld': WORLD, 'a.prj': PRJ, a: bareTiff },
    {
      'a.tif': bareTiff,
      'a.tif.aux.xml': createAuxXml(
        `<SRS axes="2,1">${PRJ}</SRS><GeoTransform> ${DECLARED_TRANSFORM.join(', ')}</GeoTransform>`,
      ),
    },
    {
      'a.tif': createGeoTiff(pixelFixture, DECLARED_TRANSFORM),
      'a.tfw': '1 0 0 -1 0 0',
      'a.tif.aux.xml': createAuxXml(
        `<Metadata domain="xml:ESRI"><GeodataXform><SpatialReference><WKT>${PRJ.replaceAll('"', '&quot;')}</WKT></SpatialReference></GeodataXform></Metadata>`,
      ),
    },
  ])('comes from sidecars: %#', async (files) => {
    const image = await openFiles(files);
    expect(image.placement.pixelToCrs).toEqual(closeTo(DECLARED_TRANSFORM));
    expect(image.placement.centreLonLat).toEqual(closeTo([98.9101734, 28.4868285]));
    expect(getPixel(await readWholeImage(image), 50, 10)).toEqual(closeTo([200, 60, 0, 255], -1));
  });

  test('any world file reads back', async () => {
    const term = fc.integer({ min: -999, max: 999 }).map((value) => value / 1000);
    const style = fc.constantFrom(
      String,
      (value) => value.toExponential(),
      (value) => value.toFixed(10).replace('.', ','),
    );
    const property = fc.asyncProperty(term, term, term, term, style, async (a, b, d, e, format) => {
      fc.pre(Math.abs(a * e - b * d) > 1e-3);
      const text = [a, d, b, e, 491200 + (a + b) / 2, 3152400 + (d + e) / 2].map((value) => format(value)).join('\n');
      const { placement } = await openFiles({ 'a.png': png, 'a.pgw': text, 'a.prj': PRJ });
      expect(placement.pixelToCrs).toEqual(closeTo([491200, a, b, 3152400, d, e]));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test.each([
    [{}, { pixelSize: 0.5 }, 'Local grid', [0, 0.5, 0, 20, 0, -0.5], 0.5],
    [{ 'a.pgw': WORLD }, { pixelSize: 0.05 }, 'Local grid', DECLARED_TRANSFORM, 0.05],
    [{ 'a.pgw': WORLD }, { crs: '4542' }, 'EPSG:4542', DECLARED_TRANSFORM, 0.15],
    [{}, { pixelSize: 0.15, crs: 'epsg:4542', origin: [491200, 3152400] }, 'EPSG:4542', DECLARED_TRANSFORM, 0.15],
    [
      {},
      { pixelSize: 0.3048006, crs: 'EPSG:2263', origin: [984250, 194305] },
      'EPSG:2263',
      [984250, 1, 0, 194305, 0, -1],
      0.3048,
    ],
  ])('comes from the user: %#', async (sidecars, given, name, pixelToCrs, metres) => {
    const image = await openFiles({ 'a.png': png, ...sidecars }, { given });
    expect(image.placement).toMatchObject({ crs: { name }, pixelToCrs: closeTo(pixelToCrs) });
    expect(getMetresPerPixel(image)).toEqual(closeTo([metres, metres], 4));
  });
});

test('black pixels too small for a border are nodata only if a sidecar declares it', async () => {
  const shaded = await createEncoder(generatePixels(4, 4, () => [0, 0, 0]))
    .png()
    .toBuffer();
  const auxXml = createAuxXml('<PAMRasterBand band="1"><NoDataValue>0</NoDataValue></PAMRasterBand>');
  const firstPixel = async (files) =>
    getPixel(await readWholeImage(await openFiles(files, { given: { pixelSize: 1 } })), 0, 0);
  expect(await firstPixel({ 'a.png': shaded })).toEqual([0, 0, 0, 255]);
  expect(await firstPixel({ 'a.png': shaded, 'a.png.aux.xml': auxXml })).toEqual([0, 0, 0, 0]);
});

describe('a mosaic', () => {
  const createPart = async (x, y, width, height) =>
    createGeoTiff(
      await readRect(createMemoryLevel(pixelFixture), { x, y, width, height }),
      composeAffines(createTranslation(x + 1e-3, y), PIXEL_TO_CRS),
    );

  test('of any cut equals the uncut image', async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 55 }),
      fc.integer({ min: 1, max: 39 }),
      fc.nat(4),
      async (x, y, overlap) => {
        const image = await openFiles(
          {
            'a.tif': await createPart(x, y, 60 - x, 40 - y),
            'b.tif': await createPart(0, 0, x + overlap, 40),
            'c.tif': await createPart(x, 0, 60 - x, y),
            'preview.jpg': jpeg,
          },
          { folder: 'parts' },
        );
        expect(image).toMatchObject({ name: 'parts', placement: { pixelToCrs: closeTo(PIXEL_TO_CRS, 3) } });
        expect(Buffer.from((await readWholeImage(image)).data).equals(Buffer.from(pixelFixture.data))).toBe(true);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('takes the finest pixel size, leaves gaps as nodata, and shows a lower part through nodata', async () => {
    const coarse = createGeoTiff(
      generatePixels(10, 40, () => [1, 2, 3]),
      composeAffines(createScaling(2), PIXEL_TO_CRS),
    );
    const pixels = await readWholeImage(
      await openFiles({ 'a.tif': coarse, 'b.tif': createGeoTiff(pixelFixture, PIXEL_TO_CRS) }),
    );
    expect([pixels.width, pixels.height]).toEqual([60, 80]);
    expect([
      getPixel(pixels, 0, 0),
      getPixel(pixels, 10, 10),
      getPixel(pixels, 19, 79),
      getPixel(pixels, 20, 79),
    ]).toEqual([
      [1, 2, 3, 255],
      [40, 60, 0, 255],
      [1, 2, 3, 255],
      [0, 0, 0, 0],
    ]);
  });

  test('joins two spellings of one CRS, and skips an elevation model', async () => {
    const heights = await sharp(Buffer.alloc(16), { raw: { width: 4, height: 4, channels: 1 } })
      .toColourspace('grey16')
      .tiff({ compression: 'lzw' })
      .toBuffer();
    const beside = composeAffines(createTranslation(60, 0), DECLARED_TRANSFORM);
    const image = await openFiles({
      'a.png': png,
      'a.pgw': WORLD,
      'a.prj': PRJ,
      'b.tif': createGeoTiff(pixelFixture, beside, 4542),
      'dsm.tif': heights,
    });
    expect([image.width, image.raster.files.length]).toEqual([120, 2]);
  });
});

const hugePng = Buffer.from(png).fill(0x7f, 18, 19).fill(0x7f, 22, 23);
const georeferencedTiff = createGeoTiff(pixelFixture, DECLARED_TRANSFORM, 4542);

test.each([
  [{ 'a.png': png }, 'image.notGeoreferenced'],
  [{ 'a.png': png, 'a.pgw': WORLD }, 'image.crsMissing'],
  [{ 'a.png': png, 'a.pgw': '0.15\n0\nabc' }, 'sidecar.invalidNumber'],
  [{ 'a.png': png, 'a.pgw': WORLD, 'a.prj': 'Projection UTM' }, 'sidecar.unsupportedCrs'],
  [{ 'a.png': png, 'a.png.aux.xml': '<PAMDataset><SRS>' }, 'sidecar.corrupt'],
  [{ 'a.tfw': WORLD }, 'image.unknownFormat'],
  [{ 'a.png': png.subarray(0, -20) }, 'image.truncated'],
  [{ 'a.jpg': jpeg.subarray(0, -20) }, 'image.truncated'],
  [{ 'a.png': hugePng }, 'image.jpegOrPngTooLarge'],
  [{ 'a.tif': georeferencedTiff, 'a.tif.ovr': 'junk' }, 'sidecar.corrupt'],
  [{ 'a.tif': createGeoTiff(pixelFixture, [33491200, 0.1, 0, 3152400, 0, -0.1], 4542) }, 'image.outsideCrs'],
  [{ 'a.tif': createGeoTiff(pixelFixture, DECLARED_TRANSFORM, 4521) }, 'image.outsideCrs'],
  [{ 'a.tif': georeferencedTiff, 'b.tif': bareTiff }, 'mosaic.partNotGeoreferenced'],
  [{ 'a.tif': georeferencedTiff, 'b.tif': createGeoTiff(pixelFixture, DECLARED_TRANSFORM) }, 'mosaic.crsMismatch'],
  [
    {
      'a.tif': georeferencedTiff,
      'b.tif': createGeoTiff(pixelFixture, composeAffines(createTranslation(1e6, 0), DECLARED_TRANSFORM), 4542),
    },
    'mosaic.tooLarge',
  ],
  [Object.fromEntries(Array.from({ length: 10_001 }, (_, i) => [`${i}.tif`, ''])), 'mosaic.tooManyParts'],
])('invalid input is rejected with its cause: %#', async (files, code) => {
  await expect(openFiles(files)).rejects.toMatchObject({ code });
});

test('a JPEG or PNG with corrupt bytes opens, or is rejected with its file name', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(png, jpeg), damage, async (original, changes) => {
    const bytes = Buffer.from(original);
    for (const [offset, value] of changes) bytes[offset % bytes.length] = value;
    const read = openFiles({ image: bytes }, { given: { pixelSize: 1 } }).then(({ levels }) =>
      readRect(levels[0], createRect(0, 0, pixelFixture)),
    );
    expect(
      await read.then(
        () => '“image” was read',
        ({ message }) => message,
      ),
    ).toMatch('“image”');
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

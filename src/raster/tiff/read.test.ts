import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { createBlobSource } from '../../platform/files.ts';
import { createPixels } from '../../platform/pixels.ts';
import { PIXEL_TO_CRS } from '../../sample/village.ts';
import { generatePixels, getPixel } from '../image.fixture.ts';
import { getMetresPerPixel } from '../image-info.ts';
import { createMemoryLevel, readRect } from '../level.ts';
import { openOrthophoto } from '../orthophoto.ts';
import { openRaster } from '../raster.ts';
import { createRect } from '../rect.ts';
import { computeStatistics } from '../statistics.ts';
import { readDirectories } from './directory.ts';
import { encodeGeoTiff } from './writing/plain.ts';

const FIXTURE_DIRECTORY = new URL('fixtures/', import.meta.url);
const loadFixture = (name, change = (bytes) => bytes) =>
  new File([change(readFileSync(new URL(name, FIXTURE_DIRECTORY)))], name);
const openFixture = (name) =>
  openOrthophoto({
    files: readdirSync(FIXTURE_DIRECTORY)
      .filter((other) => other.startsWith(name))
      .map((other) => loadFixture(other)),
  });
const readAll = async ({ levels: [level] }) => (await readRect(level, createRect(0, 0, level))).data;
const readable = readdirSync(FIXTURE_DIRECTORY).filter((name) => name.endsWith('.tif') && !name.startsWith('refused'));

const getExpectedPixel = (x, y, borderWidth) =>
  x + y < borderWidth ? [0, 0, 0, 0] : [20 + 3 * x, 240 - 4 * y, 10 + x + 2 * y, 255];

describe.each(readable)('%s, as GDAL wrote it', (name) => {
  test('has the expected pixels and nodata', async () => {
    const image = await openFixture(name);
    const data = await readAll(image);
    const errors = [...data].map((value, i) => {
      const expected = getExpectedPixel((i >> 2) % 75, Math.floor(i / 300), name === 'sparse.tif' ? 31 : 20);
      return Math.abs(value - expected[i % 4]);
    });
    expect(Math.max(...errors)).toBeLessThanOrEqual(name.startsWith('lossy') ? 9 : 0);
  });

  test('has the expected georeference', async () => {
    const image = await openFixture(name);
    expect([image.width, image.height, image.placement.crs.name]).toEqual([75, 50, 'EPSG:4542']);
    expect(image.placement.pixelToCrs).toEqual(
      [491200, 0.15, 0, 3152400, 0, -0.15].map((value) => expect.closeTo(value, 6)),
    );
    expect(getMetresPerPixel(image)).toEqual([expect.closeTo(0.15, 5), expect.closeTo(0.15, 5)]);
  });
});

test('any window equals that region of the whole level', async () => {
  const rect = fc.record({
    x: fc.integer({ min: -9, max: 80 }),
    y: fc.integer({ min: -9, max: 55 }),
    width: fc.integer({ min: 1, max: 70 }),
    height: fc.integer({ min: 1, max: 40 }),
  });
  const property = fc.asyncProperty(fc.constantFrom(...readable), fc.nat(1), rect, async (name, index, part) => {
    const level = (await openFixture(name)).raster.levels[index];
    const whole = createMemoryLevel(await readRect(level, createRect(0, 0, level)));
    expect(
      Buffer.from((await readRect(level, part)).data).equals(Buffer.from((await readRect(whole, part)).data)),
    ).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a BigTIFF’s strips are found past 4 GB', async () => {
  const name = 'zstd-bigtiff-planar.tif';
  const [bytes, gap] = [readFileSync(new URL(name, FIXTURE_DIRECTORY)), 5e9];
  const [{ offsets }] = await readDirectories(createBlobSource(loadFixture(name)));
  const encoded = (shift) => Buffer.from(BigUint64Array.from(offsets, (offset) => BigInt(offset + shift)).buffer);
  const head = Buffer.from(bytes);
  head.set(encoded(gap), bytes.indexOf(encoded(0)));
  const slice = (start, end) =>
    new Blob([start < gap ? head.subarray(start, end) : bytes.subarray(start - gap, end - gap)]);
  const image = await openOrthophoto({ files: [{ name, size: gap + bytes.length, slice }] });
  expect(await readAll(image)).toEqual(await readAll(await openFixture(name)));
});

test('one very large strip is read by window, compressed or not', async () => {
  const pixels = generatePixels(2100, 2100, (x, y) => [x >> 4, y >> 4, 9]);
  for (const compression of ['none', 'lzw']) {
    const tiff = await sharp(pixels.data, { raw: { ...pixels, channels: 4 } })
      .tiff({ compression, tileHeight: 2112 })
      .toBuffer();
    const { levels, largestBlockBytes } = await openRaster({ files: [new File([tiff], 'strip.tif')] });
    expect(getPixel(await readRect(levels[0], { x: 2000, y: 2099, width: 1, height: 1 }), 0, 0)).toEqual([
      125, 131, 9, 255,
    ]);
    expect(largestBlockBytes).toBe(compression === 'none' ? 0 : 2100 * 2100 * 4);
  }
});

test('statistics exclude nodata and the padding of tiles', async () => {
  const { validFraction, meanRgb } = await computeStatistics(
    {},
    (await openFixture('deflate-tiles-nodata.tif')).raster,
  );
  const valid = Array.from({ length: 3750 }, (_, i) => getExpectedPixel(i % 75, Math.floor(i / 75), 20)).filter(
    (pixel) => pixel[3],
  );
  expect(validFraction).toBe(3540 / 3750);
  expect(meanRgb).toEqual([0, 1, 2].map((band) => valid.reduce((sum, pixel) => sum + pixel[band], 0) / 3540));
});

test.each(['lossy-ycbcr-mask-overviews.tif', 'external-overviews-and-mask.tif'])(
  'the overview of %s is used, with its mask',
  async (name) => {
    const { levels } = await openFixture(name);
    expect(levels[1].scaleX).toBe(75 / 38);
    const { data } = await readRect(levels[1], { x: 0, y: 0, width: 38, height: 1 });
    expect([data[3], data[37 * 4 + 3]]).toEqual([0, 255]);
  },
);

test.each([
  [new File([], 'empty.tif'), 'image.empty'],
  [new File(['<html>Sign in</html>'], '村 1.tif'), 'image.isWebPage'],
  [loadFixture('refused-lzma.tif'), 'tiff.unsupportedCompression'],
  [loadFixture('refused-elevation.tif'), 'tiff.singleBand'],
  [loadFixture('refused-no-position.tif'), 'image.crsMissing'],
  [loadFixture('lzw-rows-alpha.tif', (bytes) => bytes.subarray(0, -10)), 'image.truncated'],
  [loadFixture('lzw-rows-alpha.tif', (bytes) => bytes.subarray(0, 6)), 'image.corrupt'],
  [loadFixture('lzw-rows-alpha.tif', (bytes) => bytes.fill(0, bytes.length - 300)), 'image.corrupt'],
  [new File(encodeGeoTiff(createPixels(400_001, 1), PIXEL_TO_CRS, 32647), 'wide.tif'), 'image.tooLarge'],
  ['no/such.tif', 'source.notFound'],
])('an invalid file is rejected with its cause: %#', async (file, code) => {
  await expect(openOrthophoto({ files: [file] })).rejects.toMatchObject({ code });
});

test('a file with corrupt bytes opens, or is rejected with its file name', async () => {
  const damage = fc.array(fc.tuple(fc.nat(500), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    fc.constantFrom('lzw-rows-alpha.tif', 'deflate-tiles-nodata.tif'),
    damage,
    async (name, changes) => {
      const file = loadFixture(name, (bytes) => {
        for (const [offset, value] of changes) bytes[offset] = value;
        return bytes;
      });
      const outcome = await openOrthophoto({ files: [file] })
        .then(({ raster }) => computeStatistics({}, raster))
        .then(
          () => `“${name}” was read`,
          ({ message }) => message,
        );
      expect(outcome).toMatch(`“${name}”`);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

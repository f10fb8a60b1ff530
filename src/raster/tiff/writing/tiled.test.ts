import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { isSameCrs } from '../../../geo/crs.ts';
import { tryParseCrs } from '../../../geo/crs-text.ts';
import { parseGeoKeys } from '../../../geo/geokeys.ts';
import { createSeededRandom } from '../../../platform/random.ts';
import { createOrthophoto, generatePixels } from '../../image.fixture.ts';
import { readRect } from '../../level.ts';
import { openRaster } from '../../raster.ts';
import { createRect, listGridRects } from '../../rect.ts';
import { createImageTags, encodeDirectory, encodeHeader } from './tags.ts';
import { encodeTile, TILE_SIZE } from './tile.ts';
import { createTiledWriter } from './tiled.ts';

async function written(image, bands, order = (cells) => cells) {
  const parts = [];
  const writer = await createTiledWriter(image, bands, async (bytes) => parts.push(bytes));
  for (const cell of order(listGridRects(createRect(0, 0, image), TILE_SIZE))) {
    await writer.add(await encodeTile(await readRect(image.levels[0], cell), cell.x / 256, cell.y / 256, bands));
  }
  parts[0] = await writer.finish();
  return Buffer.concat(parts);
}

test('libtiff reads every level back exactly, for any order of tiles', async () => {
  const side = fc.integer({ min: 1, max: 800 });
  const property = fc.asyncProperty(side, side, fc.constantFrom(1, 4), fc.nat(), async (width, height, bands, seed) => {
    const random = createSeededRandom(seed);
    const image = createOrthophoto(
      generatePixels(width, height, () => [0, 1, 2].map(() => Math.floor(random() * 256))),
    );
    const file = await written(image, bands, (cells) => cells.sort(() => random() - 0.5));
    const { pages } = await sharp(file).metadata();
    expect(pages).toBe(1 + Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / 256))));
    for (const [page, level] of image.levels.slice(0, pages).entries()) {
      const { data } = await readRect(level, createRect(0, 0, level));
      const decoder = sharp(file, { page });
      const decoded = await (bands === 1 ? decoder.extractChannel(0) : decoder).raw().toBuffer();
      expect(decoded.equals(Buffer.from(data.filter((_, i) => bands === 4 || i % 4 === 0)))).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

const USER_KEYS = {
  GTModelTypeGeoKey: 1,
  GeographicTypeGeoKey: 4490,
  ProjCoordTransGeoKey: 1,
  ProjNatOriginLongGeoKey: 98.9,
  ProjFalseEastingGeoKey: 500000,
  GTCitationGeoKey: 'Site grid',
};

test.each([
  [tryParseCrs('EPSG:4521'), [33491200, 0.1, 0, 3152400, 0, -0.1]],
  [tryParseCrs('EPSG:4326'), [98.9, 1e-6, 0, 28.5, 0, 1e-6]],
  [tryParseCrs('+proj=tmerc +lon_0=98.9 +x_0=500000 +ellps=GRS80'), [491200, 0.12, 0.09, 3152400, 0.09, -0.12]],
  [parseGeoKeys(USER_KEYS), [491200, 0.1, 0, 3152400, 0, -0.1]],
])('the georeference round-trips: %#', async (crs, pixelToCrs) => {
  const image = { ...createOrthophoto(generatePixels(3, 3, () => [1, 2, 3])), placement: { crs, pixelToCrs } };
  const raster = await openRaster({ files: [new File([await written(image, 4)], 'a.tif')] });
  expect(raster.pixelToCrs).toEqual(pixelToCrs);
  expect([raster.crs.name, isSameCrs(raster.crs, crs, [pixelToCrs[0], pixelToCrs[3]])]).toEqual([crs.name, true]);
});

test('libtiff reads a BigTIFF’s directory', async () => {
  const tags = [...createImageTags(1, 1, 4), [273, BigUint64Array.of(16n)], [279, Uint32Array.of(4)]];
  const file = Buffer.concat([
    encodeHeader(20, true),
    Buffer.of(1, 2, 3, 255),
    encodeDirectory(tags, 20, { isBig: true }),
  ]);
  expect([...(await sharp(file).raw().toBuffer())]).toEqual([1, 2, 3, 255]);
  expect(Buffer.from(encodeHeader(5e9, true)).readBigUInt64LE(8)).toBe(5_000_000_000n);
});

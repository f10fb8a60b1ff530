import { expect, test } from 'vitest';
import { createBlobSource } from '../../platform/files.ts';
import { computeFingerprint } from '../../raster/fingerprint.ts';
import { generatePixels } from '../../raster/image.fixture.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import { createTestImage, createTileSource, cutTiles, openTestDataset } from './dataset.fixture.ts';
import { createLegacyMosaic } from './legacy-mosaic.ts';

const image = createTestImage(generatePixels(192, 64, (x, y) => [x, y, 90]));
const source = createTileSource(image, [[10, 10, 170, 20]]);

async function openMosaic(files) {
  const { ref, pixelSize } = await createLegacyMosaic(await openTestDataset(files));
  return openOrthophoto({ ...ref, given: { pixelSize } });
}

test('Rooftrace’s own tiles return to their positions, with the fingerprint of the unaugmented images', async () => {
  const { files } = await cutTiles(image, source, { size: 64, stride: 64, augments: true });
  const mosaic = await openMosaic(files);
  const pixelToCrs = image.placement.pixelToCrs.map((value) => expect.closeTo(value, 6));
  expect(mosaic).toMatchObject({
    name: 'set-50cm',
    width: 192,
    placement: { crs: { name: 'EPSG:32647' }, pixelToCrs },
  });
  const jpegs = Object.keys(files).filter((path) => /_\d{6}\.jpg$/.test(path));
  const expected = await computeFingerprint(jpegs.map((path) => createBlobSource(new File([files[path]], 'a.jpg'))));
  expect(await computeFingerprint(mosaic.raster.files)).toBe(expected);
});

test('other tiles lie in a square grid with gaps of 32 pixels', async () => {
  const { 'manifest.json': _, ...files } = (await cutTiles(image, source, { size: 64, stride: 64 })).files;
  const { width, height, raster } = await openMosaic(files);
  expect([width, height, ...raster.pixelToCrs]).toEqual(
    [160, 160, 0, 0.5, 0, 96, 0, -0.5].map((value) => expect.closeTo(value)),
  );
});

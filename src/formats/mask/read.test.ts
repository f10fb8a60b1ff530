import { writeArrayBuffer } from 'geotiff';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { getArea } from '../../geometry/polygon.ts';
import { findMasks } from '../../operations/import/find-masks.ts';
import { encodeGeoTiff } from '../../raster/tiff/writing/plain.ts';
import { generateVillage, PIXEL_TO_CRS } from '../../sample/village.ts';
import { readMaskFile } from './read.ts';

const SIDE = 40;

/** One 10 × 10 square for each of `values`, along the top. */
const drawSquares = (ArrayType, values) =>
  ArrayType.from({ length: SIDE * SIDE }, (_, i) => (i < 10 * SIDE ? (values[Math.floor((i % SIDE) / 10)] ?? 0) : 0));

const encodeTiff = (samples, sampleFormat, tags) =>
  new File(
    [
      writeArrayBuffer(samples, {
        width: SIDE,
        height: SIDE,
        BitsPerSample: [8 * samples.BYTES_PER_ELEMENT],
        SampleFormat: [sampleFormat],
        ModelPixelScale: [0.5, 0.5, 0],
        ModelTiepoint: [0, 0, 0, 500000, 3000000, 0],
        GTModelTypeGeoKey: 1,
        ProjectedCSTypeGeoKey: 32647,
        ...tags,
      }),
    ],
    'a.tif',
  );

const encodePng = async (samples) =>
  new File(
    [
      await sharp(samples, { raw: { width: SIDE, height: SIDE, channels: 1 } })
        .png()
        .toBuffer(),
    ],
    'a.png',
  );

async function readRegions(file) {
  const [{ features, ignored }] = await readMaskFile([file]);
  return [
    ...features.map(({ attributes, polygon }) => [attributes.value, getArea(polygon)]),
    ...ignored.map((polygon) => ['void', getArea(polygon)]),
  ];
}

test.each([
  [Uint16Array, 1],
  [Uint32Array, 1],
  [Float32Array, 3],
])('reads the instances of a %o mask, without its nodata', async (ArrayType, sampleFormat) => {
  const file = encodeTiff(drawSquares(ArrayType, [1, 300, 9999]), sampleFormat, { GDAL_NODATA: '9999' });
  expect(await readRegions(file)).toEqual([
    [1, 25],
    [300, 25],
  ]);
});

test('refuses an elevation model', async () => {
  await expect(readRegions(encodeTiff(drawSquares(Float32Array, [31.5]), 3))).rejects.toMatchObject({
    code: 'mask.tooManyValues',
  });
});

test('255 is a building on its own, and void beside class numbers', async () => {
  expect(await readRegions(await encodePng(drawSquares(Uint8Array, [255])))).toEqual([[255, 100]]);
  expect(await readRegions(await encodePng(drawSquares(Uint8Array, [1, 255])))).toEqual([
    [1, 100],
    ['void', 100],
  ]);
});

test('the greys on an anti-aliased edge are not regions', async () => {
  const samples = drawSquares(Uint8Array, [255]);
  for (let x = 0; x < 10; x++) samples[10 * SIDE + x] = 20 + x;
  expect(await readRegions(await encodePng(samples))).toEqual([[255, 100]]);
});

test('a photograph is not a mask, whatever its name', async () => {
  const photograph = new File(encodeGeoTiff(generateVillage(256, 256).pixels, PIXEL_TO_CRS, 32647), 'a-buildings.tif');
  const mask = new File([await encodePng(drawSquares(Uint8Array, [255]))], 'a_mask.png');
  expect(await findMasks([photograph, mask])).toEqual(['a_mask.png']);
});

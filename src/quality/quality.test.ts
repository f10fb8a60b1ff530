import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createSeededRandom } from '../platform/random.ts';
import { createOrthophoto, generatePixels } from '../raster/image.fixture.ts';
import { generateVillage } from '../sample/village.ts';
import { calibrateShadows } from '../shadow/calibration/calibration.ts';
import { castShadows, SYNTHETIC_SHADOWS } from '../shadow/casting.fixture.ts';
import { measureQuality } from './quality.ts';
import { createQualityReport } from './report.ts';

const { pixels, sunlit } = generateVillage(1024, 768);
const random = createSeededRandom(1);

const applyFilter = async (change) => ({
  ...pixels,
  data: new Uint8ClampedArray(
    await change(sharp(pixels.data, { raw: { ...pixels, channels: 4 } }))
      .raw()
      .toBuffer(),
  ),
});
const mapLevels = (change) => ({
  ...pixels,
  data: pixels.data.map((value, i) => (i % 4 === 3 ? value : change(value))),
});
const streak = { width: 31, height: 3, kernel: Array.from({ length: 93 }, (_, i) => Number(i >= 31 && i < 62)) };

test.each([
  [[], pixels, 0.1],
  [['Resolution'], pixels, 1],
  [['Blur'], await applyFilter((image) => image.blur(6)), 0.1],
  [['Blur', 'Smears'], await applyFilter((image) => image.convolve(streak)), 0.1],
  [['Noise'], mapLevels((value) => value + (random() - 0.5) * 250), 0.1],
  [['Contrast'], mapLevels((value) => 150 + value / 5), 0.1],
  [['Shadow'], castShadows(sunlit, 0.1, SYNTHETIC_SHADOWS['mountain, over half']).pixels, 0.1],
])('the report fails the checks %j', async (failedChecks, degraded, metres) => {
  const image = createOrthophoto(degraded);
  const { findings, verdict } = createQualityReport(await measureQuality(image, await calibrateShadows(image)), metres);
  expect(findings.filter(({ grade }) => grade !== 'good').map(({ name }) => name)).toEqual(failedChecks);
  expect(verdict.includes('likely to work')).toBe(failedChecks.length === 0);
});

test('an image without data has no quality metrics', async () => {
  expect(await measureQuality(createOrthophoto(generatePixels(300, 300, () => undefined)))).toBeUndefined();
});

import sharp from 'sharp';
import { expect, test } from 'vitest';
import { encodeJpeg } from './codecs.node.ts';
import { createPixels } from './pixels.ts';
import { createSeededRandom } from './random.ts';

test('encodeJpeg equals sharp’s encoding without alpha, for concurrent calls and any pixel count', async () => {
  const random = createSeededRandom(1);
  const checkSize = async ([width, height]) => {
    const pixels = createPixels(width, height);
    pixels.data.set(pixels.data.map(() => 256 * random()));
    const expected = await sharp(pixels.data, { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .jpeg({ quality: 95, optimiseCoding: false })
      .toBuffer();
    expect(expected.equals(await encodeJpeg(pixels, 0.95))).toBe(true);
  };
  const sizes = [
    [1, 1],
    [7, 2],
    [5, 3],
    [16, 16],
    [16, 16],
  ];
  await Promise.all([...sizes, ...sizes].map(checkSize));
});

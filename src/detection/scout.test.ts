import sharp from 'sharp';
import { expect, test } from 'vitest';
import { loadModel } from '../network/load-model.ts';
import { listRuntimes } from '../network/runtime/list-runtimes.ts';
import { createPixels, getPixelWords } from '../platform/pixels.ts';
import { createSeededRandom } from '../platform/random.ts';
import { generateVillage } from '../sample/village.ts';
import { createScout, prepareScout } from './scout.ts';

const SIZE = { width: 384, height: 384 };
const [runtime] = await listRuntimes('cpu');

test('the scout of accurate keeps a village and a lone shed, and skips bare scrub', async () => {
  await using scout = await createScout(await prepareScout(await loadModel({ files: ['accurate'] }), SIZE, runtime));
  const raw = { width: 640, height: 640, channels: 4 };
  const data = await sharp(generateVillage(640, 640, 3).pixels.data, { raw })
    .resize(SIZE.width)
    .toBuffer();
  expect(await scout.mayContainRoofs({ ...SIZE, data })).toBe(true);

  const field = createPixels(SIZE.width, SIZE.height);
  const words = getPixelWords(field);
  const random = createSeededRandom(1);
  const blotches = Array.from({ length: 64 * 64 }, random);
  for (let i = 0; i < words.length; i++) {
    const light =
      0.5 + 0.5 * random() + 0.5 * blotches[Math.floor(i / SIZE.width / 6) * 64 + Math.floor((i % SIZE.width) / 6)];
    field.data.set([70 * light, 100 * light, 45 * light, 255], 4 * i);
  }
  expect(await scout.mayContainRoofs(field)).toBe(false);

  // A blue roof of about 3 × 4 m, and its shadow.
  for (const [offset, colour] of [
    [4, 0xff182820],
    [0, 0xffd09860],
  ]) {
    for (let y = 200 + offset; y < 219 + offset; y++)
      words.fill(colour, y * SIZE.width + 100 + offset, y * SIZE.width + 125 + offset);
  }
  expect(await scout.mayContainRoofs(field)).toBe(true);
});

test('no other model has a scout, and --no-scout removes it', async () => {
  for (const model of [await loadModel({ files: ['fast'] }), await loadModel({ files: ['accurate'] }, false)]) {
    expect(await prepareScout(model, SIZE, runtime)).toBeUndefined();
  }
});

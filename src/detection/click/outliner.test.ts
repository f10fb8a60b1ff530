import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { transformRings } from '../../geo/affine.ts';
import { computeIou } from '../../geometry/overlay.ts';
import {
  containsPoint,
  createRectangle,
  getArea,
  getBounds,
  getInteriorPoint,
  interpolatePoint,
} from '../../geometry/polygon.ts';
import { decodeSafetensors } from '../../network/safetensors.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import { createVillageFile, generateVillage } from '../../sample/village.ts';
import { CELL_CHANNELS } from './cells.ts';
import { openEmbedder } from './embedder.ts';
import { createEmbeddingCache, TILE_CELLS } from './embedding-cache.ts';
import { createOutliner } from './outliner.ts';

const village = generateVillage(640, 480);
const ref = { files: [createVillageFile(village.pixels)] };
const image = await openOrthophoto(ref);
const roofs = village.buildings.map((polygon) => transformRings(image.placement.crsToGround, polygon));
const outliner = await createOutliner({ ref, image, device: 'cpu' }, openEmbedder);
afterAll(() => outliner[Symbol.asyncDispose]());

test('a click, or a box, gives the roof there with few corners', async () => {
  expect(roofs.length).toBeGreaterThan(2);
  for (const roof of roofs) {
    const { minX, minY, maxX, maxY } = getBounds(roof[0]);
    const prompts = [
      { clicks: [{ position: getInteriorPoint(roof), isPositive: true }] },
      { box: createRectangle(minX, minY, maxX - minX, maxY - minY), clicks: [] },
    ];
    for (const prompt of prompts) {
      const { polygon, confidence } = await outliner.outline(prompt);
      expect(computeIou(polygon, roof)).toBeGreaterThan(0.75);
      expect(polygon[0].length).toBeLessThanOrEqual(8);
      expect(confidence).toBeGreaterThan(0.5);
    }
  }
});

test('a negative click removes its part of the roof', async () => {
  const [roof] = roofs.toSorted((a, b) => getArea(b) - getArea(a));
  const [positive, negative] = [0.2, 0.8].map((fraction) => interpolatePoint(roof[0][0], roof[0][2], fraction));
  const clicks = [
    { position: positive, isPositive: true },
    { position: negative, isPositive: false },
  ];
  const whole = await outliner.outline({ clicks: clicks.slice(0, 1) });
  const { polygon } = await outliner.outline({ clicks });
  expect(containsPoint(polygon, positive)).toBe(true);
  expect(containsPoint(polygon, negative)).toBe(false);
  expect(getArea(polygon)).toBeLessThan(0.9 * getArea(whole.polygon));
});

test('a click outside the image gives no outline', async () => {
  expect(await outliner.outline({ clicks: [{ position: [500, 0], isPositive: true }] })).toBeUndefined();
});

test('the shipped encoder is the one that the click decoder was scored with', () => {
  const [click, accurate] = ['click', 'accurate'].map((name) =>
    decodeSafetensors(new Uint8Array(readFileSync(`models/${name}.safetensors`))),
  );
  const { values } = accurate.bytes.get('blocks.11.mlp.fc2.weight');
  expect(createHash('sha256').update(values).digest('hex')).toBe(click.metadata.encoderSha256);
});

test('a window of the embedding is assembled from its tiles, each embedded once', async () => {
  const requested = [];
  const cache = createEmbeddingCache(async ([column, row]) => {
    requested.push([column, row]);
    return new Float32Array(TILE_CELLS ** 2 * CELL_CHANNELS).map((_, index) => {
      const cell = Math.floor(index / CELL_CHANNELS);
      return 1000 * (row * TILE_CELLS + Math.floor(cell / TILE_CELLS)) + column * TILE_CELLS + (cell % TILE_CELLS);
    });
  });
  const window = { x: -1, y: TILE_CELLS - 1, width: 3, height: 2 };
  await cache.prefetch([window]);
  const firstChannel = [...(await cache.read(window))].filter((_, index) => index % CELL_CHANNELS === 0);
  expect(firstChannel).toEqual([78999, 79000, 79001, 79999, 80000, 80001]);
  expect(requested).toHaveLength(4);
});

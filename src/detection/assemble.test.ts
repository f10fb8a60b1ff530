import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { composeAffines, createRotation, createTranslation, IDENTITY, transformRings } from '../geo/affine.ts';
import { computeIou, getIntersectionArea } from '../geometry/overlay.ts';
import { createRectangle, getArea } from '../geometry/polygon.ts';
import { createMask, fillPolygon } from '../geometry/rasterise.ts';
import { toJtsGeometry } from '../geometry/validity.fixture.ts';
import { computeEdgeMask } from '../learning/data/batch.ts';
import { assembleBuildings, createOutlineContext } from './assemble.ts';
import { createBlender } from './blend.ts';
import { planCoverage } from './coverage.ts';
import { resolveOverlaps } from './overlaps.ts';
import { packRegion, unpackRegion } from './packed-region.ts';
import { createRegionFinder, getRunBounds } from './regions.ts';
import { listTiles, planTiling } from './tiling.ts';

const [WIDTH, HEIGHT] = [500, 350];
const grid = { width: WIDTH, height: HEIGHT, toImage: IDENTITY };
const tiling = planTiling(grid, { tile: 192 });

/** Runs the pipeline with an ideal network for these roofs, at 40 cm a pixel. */
function runPipeline(roofs, tiles = listTiles(tiling), { bookmark, stopAfter } = {}) {
  const mask = createMask(WIDTH, HEIGHT);
  for (const [i, roof] of roofs.entries()) fillPolygon(mask, roof, i + 1);
  const edges = computeEdgeMask(mask, 1);
  const coverage = planCoverage(tiles, [], 0, bookmark);
  const context = createOutlineContext({ ...grid, placement: { pixelToCrs: IDENTITY } }, grid, {
    classes: ['building', 'shell'],
    metresPerPixel: 0.4,
    threshold: 0.5,
  });
  const regionFinder = createRegionFinder(0.5);
  const blend = createBlender(tiling, 3);
  for (const tile of coverage.empty)
    blend(tile, new Uint8Array(tile.width * tile.height * 3)).forEach(regionFinder.add);
  let latestBookmark = bookmark;
  const outlines = coverage.toRun.slice(0, stopAfter).flatMap((tile) => {
    const values = new Uint8Array(tile.width * tile.height * 3);
    for (let y = tile.y; y < Math.min(HEIGHT, tile.y + tile.height); y++) {
      for (let x = tile.x; x < Math.min(WIDTH, tile.x + tile.width); x++) {
        const at = ((y - tile.y) * tile.width + x - tile.x) * 3;
        values[at] = mask.data[y * WIDTH + x] && 255;
        values[at + 1] = edges[y * WIDTH + x] * 255;
        values[at + 2] = mask.data[y * WIDTH + x] === 2 ? 200 : 50;
      }
    }
    const regions = blend(tile, values)
      .flatMap(regionFinder.add)
      .filter((runs) => runs.some((run) => coverage.isUnreported(getRunBounds(run))));
    const found = assembleBuildings(regions.map(packRegion).map(unpackRegion), context);
    latestBookmark = coverage.finish(tile, regionFinder.pending) ?? latestBookmark;
    return found;
  });
  return { outlines, bookmark: latestBookmark };
}

const assemblePolygons = (...scene) =>
  resolveOverlaps(runPipeline(...scene).outlines, { crsToGround: IDENTITY })
    .map(({ polygon }) => polygon)
    .sort((a, b) => getArea(b) - getArea(a));

const createRotatedPolygon = (angle, x, y, ring) =>
  transformRings(composeAffines(createRotation(angle), createTranslation(x, y)), [ring]);

test.each([
  ['on a four-tile corner', [createRectangle(120, 120, 80, 76)]],
  ['three tiles long', [createRectangle(20, 40, 440, 12)]],
  [
    'around a courtyard that holds a whole tile’s middle',
    [createRectangle(150, 150, 200, 150), createRectangle(170, 170, 160, 110)],
  ],
  ['over the whole image', [createRectangle(0, 0, WIDTH, HEIGHT)]],
])('a roof %s is one polygon', (_, roof) => {
  const found = assemblePolygons([roof]);
  expect(found.map((polygon) => polygon.length)).toEqual([roof.length]);
  expect(computeIou(found[0], roof)).toBeGreaterThan(0.995);
});

test('a 10 × 8 m roof at 40 cm is 80 m², with four corners', () => {
  const [found] = assemblePolygons([[createRectangle(30, 30, 25, 20)]]);
  expect(getArea(found) * 0.16).toBeCloseTo(80, 0);
  expect(found[0]).toHaveLength(4);
});

test.each([0.1, 0.4, 0.785, 1.3])('walls are squared at an angle of %d', (angle) => {
  const ell = createRotatedPolygon(angle, 200, 100, [
    [0, 0],
    [60, 0],
    [60, 20],
    [25, 20],
    [25, 45],
    [0, 45],
  ]);
  const [found] = assemblePolygons([ell]);
  expect(found[0]).toHaveLength(6);
  expect(computeIou(found, ell)).toBeGreaterThan(0.96);
});

test('a round roof stays round', () => {
  const disc = [Array.from({ length: 60 }, (_, i) => [99 + 20 * Math.cos(i / 9.55), 99 + 20 * Math.sin(i / 9.55)])];
  expect(computeIou(assemblePolygons([disc])[0], disc)).toBeGreaterThan(0.93);
});

test('roofs that share a wall are two buildings, and a speck is none', () => {
  const roofs = [
    [createRectangle(100, 100, 40, 30)],
    [createRectangle(140, 100, 30, 30)],
    [createRectangle(10, 10, 4, 4)],
  ];
  expect(assemblePolygons(roofs).map((found, i) => computeIou(found, roofs[i]) > 0.97)).toEqual([true, true]);
  expect(
    runPipeline(roofs)
      .outlines.map(({ className }) => className)
      .sort(),
  ).toEqual(['building', 'shell']);
});

test('the order of tiles changes nothing, and outlines are valid, apart and on the image', async () => {
  const side = fc.integer({ min: 3, max: 120 });
  const roof = fc
    .tuple(fc.nat(30), fc.nat(WIDTH), fc.nat(HEIGHT), side, side)
    .map(([angle, x, y, ...size]) => createRotatedPolygon(angle, x, y, createRectangle(-20, -20, ...size)));
  const tiles = listTiles(tiling);
  const property = fc.property(
    fc.array(roof, { maxLength: 25, size: 'max' }),
    fc.shuffledSubarray(tiles, { minLength: tiles.length }),
    (roofs, order) => {
      const found = assemblePolygons(roofs, order);
      expect(found).toEqual(assemblePolygons(roofs));
      const image = toJtsGeometry([createRectangle(0, 0, WIDTH, HEIGHT)]);
      expect(found.map(toJtsGeometry).filter((polygon) => !polygon.isValid() || !image.covers(polygon))).toEqual([]);
      expect(
        found.filter((one, i) => found.slice(i + 1).some((other) => getIntersectionArea(one, other) > 0.01)),
      ).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('tiles that disagree fade into each other', () => {
  const pair = planTiling({ width: 320, height: 32 }, { tile: 192, fixedOverlap: 64 });
  const blend = createBlender(pair, 2);
  const blocks = listTiles(pair).flatMap((tile) => blend(tile, new Uint8Array(192 * 192 * 2).fill(tile.column * 128)));
  const row = blocks
    .sort((a, b) => a.x - b.x)
    .flatMap(({ width, values }) => Array.from({ length: width }, (_, x) => values[x * 2]));
  expect(row).toEqual(Array.from({ length: 320 }, (_, x) => Math.max(0, Math.min(128, 2 * (x - 128) + 1))));
});

test('the tile nearest the view comes first', () => {
  expect(listTiles(tiling, [480, 20])[0]).toMatchObject({ column: tiling.across.count - 1, row: 0 });
});

test('a run that is stopped twice gives the same buildings as an unbroken one', async () => {
  const roofs = [
    [createRectangle(20, 40, 440, 12)],
    [createRectangle(120, 120, 80, 76)],
    [createRectangle(300, 70, 14, 260)],
    [createRectangle(30, 300, 20, 20)],
  ];
  const expected = new Set(runPipeline(roofs).outlines.map((outline) => JSON.stringify(outline)));
  const tiles = listTiles(tiling);
  const stop = fc.integer({ min: 1, max: tiles.length });
  const property = fc.property(
    fc.shuffledSubarray(tiles, { minLength: tiles.length }),
    stop,
    stop,
    (order, ...stops) => {
      let part = {};
      const found = [...stops, undefined].flatMap((stopAfter) => {
        part = runPipeline(roofs, order, { bookmark: part.bookmark, stopAfter });
        return part.outlines.map((outline) => JSON.stringify(outline));
      });
      expect(new Set(found)).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('only the tiles near an area are run', () => {
  const { toRun } = planCoverage(listTiles(tiling), [[createRectangle(10, 10, 30, 30)]], 20);
  expect(toRun).toMatchObject([{ column: 0, row: 0 }]);
});

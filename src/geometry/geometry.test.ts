import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bufferPolyline, getCoveredArea, getTotalArea, intersect, repairPolygon, subtract, union } from './overlay.ts';
import { containsPoint, createRectangle, getArea } from './polygon.ts';
import { createMask, fillPolygon } from './rasterise.ts';
import { simplifyRing } from './simplify.ts';
import { traceOutline } from './trace.ts';
import { toJtsGeometry } from './validity.fixture.ts';

const point = fc.tuple(fc.nat(2000), fc.nat(2000)).map(([x, y]) => [x / 97 - 2, y / 89 - 2]);
const randomRing = fc.array(point, { minLength: 3, maxLength: 8 });
const box = fc
  .tuple(fc.nat(6), fc.nat(6), fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 }))
  .map((sides) => [createRectangle(...sides)]);

test('area is exact at Gauss-Krüger coordinates, minus the holes', () => {
  expect(
    getArea([createRectangle(39_500_000.25, 3_152_400.5, 10, 8), createRectangle(39_500_002.25, 3_152_402.5, 2, 3)]),
  ).toBe(74);
});

test('rasterising fills the pixels whose centres are inside', async () => {
  const property = fc.property(randomRing, (ring) => {
    const mask = createMask(16, 16);
    fillPolygon(mask, [ring], 1);
    expect([...mask.data]).toEqual(
      [...mask.data].map((_, i) => Number(containsPoint([ring], [(i % 16) + 0.5, (i >> 4) + 0.5]))),
    );
  });
  await fc.assert(property, { seed: 1 });
});

test('tracing then rasterising gives the same pixels, and their count as the area', async () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 81, maxLength: 81 }), (bits) => {
    const region = new Set([40]);
    for (const i of region) {
      for (const next of [i - 9, i + 9, i % 9 > 0 ? i - 1 : -1, i % 9 < 8 ? i + 1 : -1])
        if (bits[next]) region.add(next);
    }
    const polygon = traceOutline(9, 9, (x, y) => x >= 0 && x < 9 && region.has(y * 9 + x));
    const mask = createMask(9, 9);
    fillPolygon(mask, polygon, 1);
    expect([...mask.data]).toEqual(bits.map((_, i) => Number(region.has(i))));
    expect(getArea(polygon)).toBe(region.size);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('simplifying keeps the corners, wherever the ring starts', () => {
  const ring = [
    [5, 0.1],
    [10, 0],
    [10.1, 4],
    [10, 8],
    [0, 8],
    [0, 0],
  ];
  expect(new Set(simplifyRing(ring, 0.5))).toEqual(new Set(createRectangle(0, 0, 10, 8)));
});

describe('overlays', () => {
  test.each([
    ['random rings', randomRing.map((ring) => repairPolygon([ring]))],
    ['boxes that share walls and corners', fc.array(box, { minLength: 1, maxLength: 6 }).map(union)],
  ])('of %s are valid, and their areas add up', async (_, shape) => {
    const property = fc.property(shape, shape, (a, b) => {
      const [both, either, onlyA] = [intersect(a, b), union([...a, ...b]), subtract(a, b)];
      expect([...a, ...both, ...either, ...onlyA].filter((polygon) => !toJtsGeometry(polygon).isValid())).toEqual([]);
      expect(getTotalArea(both) + getTotalArea(onlyA)).toBeCloseTo(getTotalArea(a), 0.5);
      expect(a.reduce((sum, polygon) => sum + getCoveredArea(polygon, b), 0)).toBeCloseTo(getTotalArea(both), 0.5);
      expect(getTotalArea(onlyA) + getTotalArea(b)).toBeCloseTo(getTotalArea(either), 0.5);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('repairPolygon splits a bow tie into two triangles', () => {
    expect(
      repairPolygon([
        [
          [0, 0],
          [4, 4],
          [4, 0],
          [0, 4],
        ],
      ]).map(getArea),
    ).toEqual([expect.closeTo(4, 2), expect.closeTo(4, 2)]);
  });

  test('bufferPolyline gives a disc or a band with round caps', () => {
    expect(getTotalArea(bufferPolyline([[0, 0]], 1)) / Math.PI).toBeCloseTo(1, 1);
    expect(
      getTotalArea(
        bufferPolyline(
          [
            [0, 0],
            [10, 0],
          ],
          1,
        ),
      ) /
        (20 + Math.PI),
    ).toBeCloseTo(1, 1);
  });
});

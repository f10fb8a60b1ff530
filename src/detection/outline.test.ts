import { expect, test } from 'vitest';
import { composeAffines, createRotation, createTranslation, transformRings } from '../geo/affine.ts';
import { computeIou, getIntersectionArea, offsetPolygons, union } from '../geometry/overlay.ts';
import { createRectangle, getEdges } from '../geometry/polygon.ts';
import { createMask, fillPolygon } from '../geometry/rasterise.ts';
import { computeEdgeMask } from '../learning/data/batch.ts';
import { createSeededRandom } from '../platform/random.ts';
import { outlineRegion } from './outline.ts';

const SIZE = 200;
const settings = { classes: ['building'], metresPerPixel: 0.2 };

/** Outlines one region of roofs. `getEdgeLevel` gives the edge output, from 0 to 255, on the roofs' boundaries. */
function outlineRoofs(roofs, getEdgeLevel = () => 230) {
  const mask = createMask(SIZE, SIZE);
  for (const [i, roof] of roofs.entries()) fillPolygon(mask, roof, i + 1);
  const edges = computeEdgeMask(mask, 1);
  const runs = [...mask.data.keys()]
    .filter((i) => mask.data[i] !== 0)
    .map((i) => {
      const [x, y] = [i % SIZE, Math.floor(i / SIZE)];
      return { y, start: x, end: x + 1, values: Uint8Array.of(255, edges[i] * getEdgeLevel(x, y)) };
    });
  return outlineRegion(runs, settings, [createRectangle(0, 0, SIZE, SIZE)]).map(({ polygon }) => polygon);
}

const rotate = (ring, angle = 0.3) =>
  transformRings(composeAffines(createRotation(angle), createTranslation(70, 30)), [ring]);

test('a rectangle with noisy walls and rounded corners gets four right angles', () => {
  const random = createSeededRandom(1);
  const noisy = Array.from({ length: 80 }, (_, i) => {
    const [cos, sin] = [Math.cos((i * Math.PI) / 40), Math.sin((i * Math.PI) / 40)];
    const radius = (cos ** 16 + sin ** 16) ** (-1 / 16);
    return [40 + 40 * radius * cos + 2 * random() - 1, 25 + 25 * radius * sin + 2 * random() - 1];
  });
  const [outline] = outlineRoofs([rotate(noisy)]);
  const [a, b, c] = outline[0];
  expect(outline[0]).toHaveLength(4);
  expect((b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1])).toBeCloseTo(0, 1);
  expect(computeIou(outline, rotate(createRectangle(0, 0, 80, 50)))).toBeGreaterThan(0.96);
});

test('an oblique wall is one straight wall, not a staircase', () => {
  const trapezoid = rotate([
    [0, 0],
    [90, 0],
    [60, 50],
    [0, 50],
  ]);
  const [outline] = outlineRoofs([trapezoid]);
  expect(outline[0]).toHaveLength(4);
  expect(computeIou(outline, trapezoid)).toBeGreaterThan(0.98);
});

test('a notch with rounded corners gets right angles, not a chamfer', () => {
  const notched = rotate([
    [0, 0],
    [64, 0],
    [70, 10],
    [80, 16],
    [80, 50],
    [0, 50],
  ]);
  const [outline] = outlineRoofs([notched]);
  for (const [[x0, y0], [x1, y1]] of getEdges(outline))
    expect(Math.sin(2 * (Math.atan2(y1 - y0, x1 - x0) - 0.3))).toBeCloseTo(0, 1);
});

test('a 2.4 m shed keeps four corners', () => {
  const shed = rotate(createRectangle(0, 0, 12, 12));
  const [outline] = outlineRoofs([shed]);
  expect(outline[0]).toHaveLength(4);
  expect(computeIou(outline, shed)).toBeGreaterThan(0.88);
});

const terrace = (angle) => [
  rotate(createRectangle(0, 0, 50, 60), angle),
  rotate(createRectangle(50, 10, 40, 40), angle),
];

test.each([0, 0.3, 0.8])('attached roofs at angle %d share their party wall, with no gap', (angle) => {
  const outlines = outlineRoofs(terrace(angle));
  expect(outlines.map(([outer]) => outer.length)).toEqual([4, 4]);
  expect(getIntersectionArea(...outlines)).toBeLessThan(0.01);
  expect(union(offsetPolygons(outlines, 0.005))).toMatchObject([{ length: 1 }]);
});

test('a party wall separates roofs although its edge is weak in one place, and a faint line does not', () => {
  const isOnWall = (x, y) => x >= 119 && x <= 120 && y > 41 && y < 78;
  const countOutlines = (getLevel) => outlineRoofs(terrace(0), (x, y) => (isOnWall(x, y) ? getLevel(y) : 230)).length;
  expect(countOutlines((y) => (y > 55 && y < 60 ? 100 : 200))).toBe(2);
  // This level is high enough to divide the seeds, so the basins must be merged again.
  expect(countOutlines(() => 64)).toBe(1);
});

test.each([
  { depthMetres: 2, expected: 1 },
  { depthMetres: 8, expected: 2 },
])(
  'a moderate edge with a part $depthMetres m deep behind it gives $expected outlines',
  ({ depthMetres, expected }) => {
    const depth = depthMetres / settings.metresPerPixel;
    const roofs = [[createRectangle(20, 20, 50, 60)], [createRectangle(70, 20, depth, 60)]];
    const isOnWall = (x, y) => x >= 69 && x <= 70 && y > 20 && y < 79;
    expect(outlineRoofs(roofs, (x, y) => (isOnWall(x, y) ? 135 : 230))).toHaveLength(expected);
  },
);

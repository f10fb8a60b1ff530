import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLocalClipper } from './local-clip.ts';
import { getTotalArea, intersect } from './overlay.ts';
import { createRectangle, getBounds } from './polygon.ts';

const createStar = (radius, vertexCount) =>
  Array.from({ length: vertexCount }, (_, i) => {
    const angle = (2 * Math.PI * i) / vertexCount;
    const distance = radius * (1 + 0.3 * Math.sin(23 * angle));
    return [distance * Math.cos(angle), distance * Math.sin(angle)];
  });
const land = [[createStar(300, 2000), createStar(100, 500).reverse()]];

test('an overlay with the clipped polygons equals the overlay with the originals, on far fewer vertices', async () => {
  const clip = createLocalClipper(land);
  const coordinate = fc.integer({ min: -400, max: 400 });
  const property = fc.property(coordinate, coordinate, fc.integer({ min: 1, max: 15 }), (x, y, side) => {
    const square = [createRectangle(x, y, side, side)];
    const clipped = clip(getBounds(square[0]));
    expect(getTotalArea(intersect([square], clipped))).toBeCloseTo(getTotalArea(intersect([square], land)), 2);
    expect(clipped.flat(2).length).toBeLessThan(400);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

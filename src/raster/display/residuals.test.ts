import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPixels } from '../../platform/pixels.ts';
import { downsampleInto } from '../downsample.ts';
import { generatePixels } from '../image.fixture.ts';
import { decodeResiduals, encodeResiduals } from './residuals.ts';

test('residuals restore luma to within a quarter of its difference from the mean, and nodata exactly', async () => {
  const levels = fc.array(fc.integer({ min: 80, max: 170 }), { minLength: 32, maxLength: 32 });
  const property = fc.property(levels, fc.nat(31), (greys, missing) => {
    const fine = generatePixels(8, 4, (x, y) =>
      y * 8 + x === missing ? undefined : [0, 20, 40].map((tint) => greys[y * 8 + x] + tint),
    );
    const half = createPixels(4, 2);
    downsampleInto(fine, half);
    const { data } = decodeResiduals(half, encodeResiduals(fine, half, 0, 0, 4, 2));
    const meanAt = (i) => half.data[((i >> 6) * 4 + ((i >> 3) & 3)) * 4 + (i % 4)];
    const allowed = (i) => (fine.data[i] === 0 ? 0 : 1 + Math.abs(fine.data[i] - meanAt(i)) / 4);
    expect(data.filter((value, i) => Math.abs(value - fine.data[i]) > allowed(i))).toHaveLength(0);
  });
  await fc.assert(property, { seed: 1 });
});

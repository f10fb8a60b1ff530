import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasClearance } from '../../geometry/clearance.ts';
import { isClearlySimple } from './simple-ring.ts';

test('isClearlySimple passes only rings that the full test passes', async () => {
  const ring = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { minLength: 4, maxLength: 6 });
  let passCount = 0;
  const property = fc.property(ring, (points) => {
    if (!isClearlySimple(points, 1e-6)) return true;
    passCount++;
    return hasClearance([points], 1e-6);
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(passCount).toBeGreaterThan(100);
});

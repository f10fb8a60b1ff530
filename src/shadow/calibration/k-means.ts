import { type Colour, computeLuminance, findNearestCentre } from '../rule.ts';

const ITERATIONS = 12;

const compareBrightness = (a: Colour, b: Colour) => computeLuminance(...a) - computeLuminance(...b);

/**
 * Returns RGB cluster centres, darkest first. They are initialised at luminance quantiles, so the result is
 * deterministic.
 */
export function clusterColours(colours: readonly Colour[], count: number): Float32Array {
  const sorted = colours.toSorted(compareBrightness);
  let centres = Array.from(
    { length: count },
    (_, i) => sorted[Math.floor((0.02 + (0.9 * i) / (count - 1)) * sorted.length)],
  );
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const flat = Float32Array.from(centres.flat());
    const sums = centres.map(() => ({ r: 0, g: 0, b: 0, members: 0 }));
    for (const [r, g, b] of colours) {
      const sum = sums[findNearestCentre(r, g, b, flat)];
      sum.r += r;
      sum.g += g;
      sum.b += b;
      sum.members++;
    }
    centres = sums.map(({ r, g, b, members }, i) =>
      members > 0 ? [r / members, g / members, b / members] : centres[i],
    );
  }
  return Float32Array.from(centres.sort(compareBrightness).flat());
}

/** Returns uniform numbers in [0, 1). */
export type Random = () => number;

/** A counter passed through MurmurHash3's finaliser, so nearby seeds give unrelated streams. */
export function createSeededRandom(seed: number): Random {
  const mix = (value: number) => {
    let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return bits ^ (bits >>> 16);
  };
  let counter = mix(seed + 1);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (mix(counter) >>> 0) / 2 ** 32;
  };
}

export const sampleUniform = (random: Random, low: number, high: number) => low + random() * (high - low);

export const pickRandom = <T>(random: Random, items: readonly T[]) => items[Math.floor(random() * items.length)];

/** Samples an index with probability proportional to its weight. */
export function sampleWeightedIndex(random: Random, weights: readonly number[]): number {
  let remainingWeight = random() * weights.reduce((sum, weight) => sum + weight);
  let index = 0;
  while (index < weights.length - 1 && remainingWeight >= weights[index]) remainingWeight -= weights[index++];
  return index;
}

import { LRUCache } from 'lru-cache';
import type { StoredTensor } from '../../network/safetensors.ts';
import { createSeededRandom, type Random } from '../../platform/random.ts';
import type { Recipe } from '../recipes.ts';
import type { Crop, Sampler } from './sampler.ts';

const BUDGET_BYTES = 2 ** 29;

/**
 * Uses each crop about `reuse` times, with its cached encoder features. Each crop is seeded by its index, and a step
 * samples from the newest indices, so a resumed run recreates the same crops.
 */
export async function createFeaturePool(
  sampleCrop: Sampler['sampleCrop'],
  encode: (crop: Crop) => Promise<StoredTensor[]>,
  { seed, batch, reuse }: Recipe,
): Promise<(random: Random, step: number) => Promise<Crop>> {
  const createCrop = async (index: number) => {
    const crop = await sampleCrop(createSeededRandom(-2 - seed * 1_000_003 - index));
    return { ...crop, features: await encode(crop) };
  };
  const first = await createCrop(0);
  const bytes = first.features.reduce((sum, { values }) => sum + values.byteLength, 1.5 * first.pixels.data.length);
  const capacity = Math.ceil(BUDGET_BYTES / bytes);
  const crops = new LRUCache<number, Crop>({ max: capacity, fetchMethod: createCrop }).set(0, first);
  return (random, step) => {
    const cropCount = Math.ceil((step * batch) / reuse) + batch;
    // Half the capacity, since LRU eviction can drop a newer crop before a recently used older one.
    return crops.forceFetch(cropCount - 1 - Math.floor(random() * Math.min(cropCount, capacity / 2)));
  };
}

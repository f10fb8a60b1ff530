import type * as tf from '@tensorflow/tfjs-core';
import type { Model } from '../../network/model-file.ts';
import { buildNetwork } from '../../network/network.ts';
import { compileFunction } from '../../network/runtime/compile.ts';
import { listRuntimes } from '../../network/runtime/list-runtimes.ts';
import type { StoredTensor } from '../../network/safetensors.ts';
import { getOutputChannelCount, normalisePixels, SIZE_MULTIPLE } from '../../network/tensors.ts';
import { createSeededRandom, pickRandom, type Random } from '../../platform/random.ts';
import type { Recipe } from '../recipes.ts';
import type { Dataset } from './examples.ts';
import { type Crop, computeLabelFractions, createSampler, type Sampler } from './sampler.ts';

const TILE_METRES = 41;
const MAX_TILE_COUNT = 96;
/** The better labelled of this many random windows is used. */
const WINDOW_CANDIDATE_COUNT = 2;

/**
 * Runs a frozen encoder once on each of some augmented tiles, on the inference runtime, which is several times faster
 * than the training backend. The result samples crops from those tiles, with features that saw the whole tile.
 */
export async function createFeatureTileSampler(
  model: Model,
  dataset: Dataset,
  recipe: Recipe,
  signal?: AbortSignal,
): Promise<Sampler['sampleCrop']> {
  const side = Math.max(
    recipe.crop,
    Math.min(384, Math.round(TILE_METRES / recipe.metresPerPixel / SIZE_MULTIPLE) * SIZE_MULTIPLE),
  );
  const sampler = createSampler([dataset], { ...recipe, crop: side });
  const network = buildNetwork(recipe, getOutputChannelCount(recipe.classes));
  await using encoder = compileFunction(
    {
      tensors: model.tensors,
      int8: true,
      compute: (weights, images) => network.encode(weights, images as tf.Tensor4D),
    },
    await listRuntimes('cpu'),
  );
  const random = createSeededRandom(recipe.seed);
  const tiles: Required<Crop>[] = [];
  while (tiles.length < Math.min(MAX_TILE_COUNT, recipe.steps)) {
    signal?.throwIfAborted();
    const tile = await sampler.sampleCrop(random);
    const features = await encoder.run([{ shape: [1, side, side, 3], values: normalisePixels(tile.pixels) }]);
    tiles.push({ ...tile, features: features as StoredTensor[] });
  }
  return async (stepRandom) => sampleWindow(pickRandom(stepRandom, tiles), recipe.crop, stepRandom);
}

/** A window of a tile, aligned to the coarsest feature stride. */
function sampleWindow({ pixels, labels, features }: Required<Crop>, size: number, random: Random): Crop {
  const side = pixels.width;
  const sampleOffset = () => SIZE_MULTIPLE * Math.floor(random() * (1 + (side - size) / SIZE_MULTIPLE));
  const [{ x, y, data }] = Array.from({ length: WINDOW_CANDIDATE_COUNT }, () => {
    const [x, y] = [sampleOffset(), sampleOffset()];
    const data = cropSquare(labels.data, side, x, y, size);
    return { x, y, data, fraction: computeLabelFractions({ width: size, height: size, data }).labelled };
  }).sort((a, b) => b.fraction - a.fraction);
  return {
    pixels: { width: size, height: size, data: cropSquare(pixels.data, side, x, y, size) },
    labels: { width: size, height: size, data, classes: cropSquare(labels.classes, side, x, y, size) },
    features: features.map(({ shape: [, featureSide, , channelCount], values }) => {
      const stride = side / featureSide;
      return {
        shape: [1, size / stride, size / stride, channelCount],
        values: cropSquare(values, featureSide, x / stride, y / stride, size / stride),
      };
    }),
  };
}

/** Crops a square array of interleaved channels. */
function cropSquare<T extends Uint8Array | Uint8ClampedArray | Float32Array>(
  values: T,
  side: number,
  x: number,
  y: number,
  size: number,
): T {
  const channelCount = values.length / side ** 2;
  const result = values.slice(0, size ** 2 * channelCount) as T;
  for (let row = 0; row < size; row++) {
    const start = ((y + row) * side + x) * channelCount;
    result.set(values.subarray(start, start + size * channelCount), row * size * channelCount);
  }
  return result;
}

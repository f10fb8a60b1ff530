import * as tf from '@tensorflow/tfjs-core';
import { VOID } from '../../formats/voc/palette.ts';
import type { Mask } from '../../geometry/rasterise.ts';
import { getOutputChannelCount, normalisePixels } from '../../network/tensors.ts';
import type { Pixels } from '../../platform/pixels.ts';
import type { Recipe } from '../recipes.ts';
import type { Labels } from './examples.ts';

/** About the positional error of labels, so a thinner edge cannot be learnt. */
const EDGE_RADIUS_METRES = 0.25;
const ROOF_CHANNEL = 0;
export const EDGE_CHANNEL = 1;

/** Arrays of one shape as a tensor of [batch, height, width, channels]. */
export function stackArrays(arrays: readonly ArrayLike<number>[], height: number, width: number): tf.Tensor4D {
  const values = new Float32Array(arrays.length * arrays[0].length);
  for (const [i, array] of arrays.entries()) values.set(array, i * array.length);
  return tf.tensor4d(values, [arrays.length, height, width, arrays[0].length / (height * width)]);
}

export const createImageBatch = (images: readonly Pixels[]) =>
  stackArrays(
    images.map((image) => normalisePixels(image)),
    images[0].height,
    images[0].width,
  );

/** For each network output, its targets and the weight of each pixel in its loss. */
export function createTargetBatch(crops: readonly Labels[], recipe: Pick<Recipe, 'classes' | 'metresPerPixel'>) {
  const edgeRadius = Math.max(1, Math.round(EDGE_RADIUS_METRES / recipe.metresPerPixel));
  const [{ width, height }] = crops;
  return Array.from({ length: getOutputChannelCount(recipe.classes) }, (_, channel) => {
    const planes = crops.map((labels) => computeTargets(labels, channel, edgeRadius));
    return {
      targets: stackArrays(
        planes.map(({ targets }) => targets),
        height,
        width,
      ),
      weights: stackArrays(
        planes.map(({ weights }) => weights),
        height,
        width,
      ),
    };
  });
}

function computeTargets(labels: Labels, channel: number, edgeRadius: number) {
  const { data, classes, probabilities, joinsRoofs } = labels;
  const weights = data.map((label) => Number(label !== VOID));
  if (probabilities) {
    const targets = probabilities.at(channel);
    return { targets: targets ?? weights, weights: targets ? weights : weights.fill(0) };
  }
  if (channel === ROOF_CHANNEL) return { targets: data.map((label) => Number(label !== 0 && label !== VOID)), weights };
  if (channel !== EDGE_CHANNEL) return { targets: classes.map((index) => Number(index === channel - 1)), weights };
  const targets = computeEdgeMask(labels, edgeRadius);
  if (joinsRoofs) for (let i = 0; i < data.length; i++) if (data[i] !== 0 && targets[i] === 0) weights[i] = 0;
  return { targets, weights };
}

/** Marks `radius` pixels on both sides of every outline, party walls included. */
export function computeEdgeMask({ width, height, data }: Mask, radius: number): Uint8Array {
  const edges = new Uint8Array(data.length);
  const markIfDifferent = (a: number, b: number) => {
    if (data[a] !== data[b] && data[a] !== VOID && data[b] !== VOID) edges[a] = edges[b] = 1;
  };
  const diagonal = Math.round(radius * Math.SQRT1_2);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (x + radius < width) markIfDifferent(i, i + radius);
      if (y + radius < height) markIfDifferent(i, i + radius * width);
      if (y + diagonal >= height) continue;
      if (x + diagonal < width) markIfDifferent(i, i + diagonal * width + diagonal);
      if (x >= diagonal) markIfDifferent(i, i + diagonal * width - diagonal);
    }
  }
  return edges;
}

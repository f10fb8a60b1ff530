import * as tf from '@tensorflow/tfjs-core';
import { computeSum } from '../geometry/numbers.ts';
import type { Model } from './model-file.ts';
import { buildNetwork, computeProbabilities } from './network.ts';
import { getOutputChannelCount } from './tensors.ts';
import { startWasmBackend } from './wasm-backend.ts';
import { createInferenceWeights } from './weights.ts';

export const COST_TILE_SIZE = 512;

/** The parameter count, and the multiply-accumulates of the convolutions and matrix products for one tile. */
export async function measureModelCost({ settings, tensors }: Model) {
  await startWasmBackend();
  const network = buildNetwork(settings.architecture, getOutputChannelCount(settings.classes));
  const weights = createInferenceWeights(tensors);
  const runOnce = () =>
    tf.tidy(() => void computeProbabilities(network, weights, tf.zeros([1, COST_TILE_SIZE, COST_TILE_SIZE, 3])));
  // The first run also derives the weights, which is not part of the cost of a tile.
  runOnce();
  const { kernels } = await tf.profile(runOnce);
  weights.dispose();
  const getSize = tf.util.sizeFromShape;
  const products = kernels.map(({ name, inputShapes: [first, second], outputShapes: [output] }) => {
    if (name === tf.FusedConv2D) return getSize(output) * getSize(second.slice(0, 3));
    const isProduct = name === tf.BatchMatMul || name === tf._FusedMatMul;
    return isProduct ? getSize(first) * output[output.length - 1] : 0;
  });
  return {
    parameters: computeSum([...tensors.values()].map(({ values }) => values.length)),
    gmac: computeSum(products) / 1e9,
  };
}

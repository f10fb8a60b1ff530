import * as tf from '@tensorflow/tfjs-core';
import { readShippedModel } from '#platform/assets';
import { decodePrompt, embedImage } from '../../network/click-network.ts';
import { loadRooftraceModel } from '../../network/load-model.ts';
import { buildNetwork } from '../../network/network.ts';
import { dequantiseWeights } from '../../network/quantise.ts';
import type { TensorFunction } from '../../network/runtime/tensor-function.ts';
import { decodeSafetensors } from '../../network/safetensors.ts';
import { getOutputChannelCount } from '../../network/tensors.ts';
import { normaliseTiles } from '../../network/tile-function.ts';
import { TILE_CELLS } from './embedding-cache.ts';

/** Context that the network sees around a tile, and that its embedding leaves out. */
export const TILE_MARGIN_CELLS = 8;

async function loadClickWeights() {
  const file = decodeSafetensors(await readShippedModel('click'));
  return { tensors: dequantiseWeights(file), metresPerPixel: Number(file.metadata.metresPerPixel) };
}

/** From an RGBA tile with its margin to the tile's embedding. */
export async function loadEmbeddingFunction(): Promise<TensorFunction> {
  const [{ settings, tensors }, click] = await Promise.all([loadRooftraceModel(['accurate']), loadClickWeights()]);
  const network = buildNetwork(settings.architecture, getOutputChannelCount(settings.classes));
  return {
    tensors: new Map([...tensors, ...click.tensors]),
    int8: true,
    compute(weights, tiles) {
      const { images } = normaliseTiles(tiles as tf.Tensor4D);
      const tokenMaps = network.encode(weights, images);
      const cells = embedImage(weights, images, tokenMaps, network.decode(weights, tokenMaps, images));
      return [tf.slice(cells, [0, TILE_MARGIN_CELLS, TILE_MARGIN_CELLS, 0], [1, TILE_CELLS, TILE_CELLS, -1])];
    },
  };
}

/** From a window's embedding and prompt maps to the roof's probabilities, from 0 to 255. */
export async function loadDecodingFunction(): Promise<TensorFunction & { metresPerPixel: number }> {
  return {
    ...(await loadClickWeights()),
    uint8Outputs: true,
    compute(weights, cells, prompt) {
      const logits = decodePrompt(weights, cells as tf.Tensor4D, prompt as tf.Tensor4D);
      return [tf.add(tf.mul(tf.sigmoid(logits), 255), 0.5)];
    },
  };
}

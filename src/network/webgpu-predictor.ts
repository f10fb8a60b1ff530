import * as tf from '@tensorflow/tfjs-core';
import { type DeviceChoice, getThreadGpu } from '../platform/gpu.ts';
import type { Pixels } from '../platform/pixels.ts';
import type { Model } from './model-file.ts';
import { createBatcher } from './runtime/batcher.ts';
import { createWebGpuSession } from './runtime/webgpu-session.ts';
import { createTileFunction } from './tile-function.ts';
import type { DevicePixels, Predictor } from './tile-predictor.ts';

/** Limits a batch's activations to about 600 MB, which integrated GPUs can hold. */
const MAX_BATCH_PIXELS = 700_000;
const MAX_BATCH_SIZE = 4;

function uploadTile(tile: Pixels | DevicePixels): tf.Tensor {
  const values = 'data' in tile ? new Float32Array(tile.data) : { buffer: tile.buffer, zeroCopy: true };
  return tf.tensor(values, [1, tile.height, tile.width, 4], 'float32');
}

/** All tiles must have one size. Those that arrive while the GPU is busy run as one batch. */
export async function createWebGpuPredictor(model: Model, scale: number, device: DeviceChoice): Promise<Predictor> {
  const session = await createWebGpuSession(createTileFunction(model, scale), await getThreadGpu(device));
  const predict = createBatcher<Pixels | DevicePixels, Uint8Array>({
    getBatchSize: ({ width, height }) =>
      Math.max(1, Math.min(MAX_BATCH_SIZE, Math.floor(MAX_BATCH_PIXELS / (width * height * scale ** 2)))),
    async runBatch(tiles) {
      const [{ values }] = await session.runOnDevice(() => [tf.concat(tiles.map(uploadTile))]);
      const length = values.length / tiles.length;
      return tiles.map((_, i) => values.slice(i * length, (i + 1) * length) as Uint8Array);
    },
  });
  return {
    predict,
    predictOnDevice: (tile) => predict(tile).finally(() => tile.buffer.destroy()),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

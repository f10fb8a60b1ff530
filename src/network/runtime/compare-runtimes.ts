import type * as tf from '@tensorflow/tfjs-core';
import { readShippedModel } from '#platform/assets';
import { getCoreCount } from '#platform/workers';
import { findMaxDifference, type GpuComparison, measureMilliseconds } from '../../platform/gpu-check.ts';
import { createSeededRandom } from '../../platform/random.ts';
import { decodeModel, type Model } from '../model-file.ts';
import { buildNetwork } from '../network.ts';
import { SHIPPED_MODELS } from '../shipped.ts';
import { getOutputChannelCount } from '../tensors.ts';
import { compileFunction } from './compile.ts';
import type { Runtime } from './runtime.ts';
import type { TensorFunction } from './tensor-function.ts';

const TILE_SIZE = 192;
/** A GPU is timed on a batch, which has as many pixels as one real tile. */
const BATCH_SIZE = 4;
/** A GPU that is this many times slower on one network is not tried on the next, which could take minutes. */
const MAX_SLOWDOWN = 20;

function createNoise(batchSize: number) {
  const random = createSeededRandom(1);
  const values = new Float32Array(batchSize * TILE_SIZE ** 2 * 3).map(() => 4 * random() - 2);
  return [{ shape: [batchSize, TILE_SIZE, TILE_SIZE, 3], values }];
}

/** Logits, because probabilities on noise are near 0, which is also what a failed shader gives. */
function createLogitFunction({ settings, tensors }: Model): TensorFunction {
  const network = buildNetwork(settings.architecture, getOutputChannelCount(settings.classes));
  return {
    tensors,
    compute: (weights, images: tf.Tensor4D) => [network.decode(weights, network.encode(weights, images), images)],
  };
}

async function compareModel(model: Model, gpu: Runtime, cpu: Runtime): Promise<GpuComparison> {
  const source = createLogitFunction(model);
  await using onCpu = compileFunction(source, [cpu]);
  await using onGpu = compileFunction(source, [gpu]);
  const tile = createNoise(1);
  // The first runs also compile, so they are not timed.
  const [expected] = await onCpu.run(tile);
  const [actual] = await onGpu.run(tile);
  const coreMilliseconds = await measureMilliseconds(() => onCpu.run(tile));
  let gpuMilliseconds = await measureMilliseconds(() => onGpu.run(tile));
  if (gpuMilliseconds < BATCH_SIZE * coreMilliseconds) {
    const batch = createNoise(BATCH_SIZE);
    await onGpu.run(batch);
    gpuMilliseconds = (await measureMilliseconds(() => onGpu.run(batch))) / BATCH_SIZE;
  }
  const range = findMaxDifference(expected.values, new Uint8Array(expected.values.length));
  return {
    relativeError: findMaxDifference(expected.values, actual.values) / range,
    gpuMilliseconds,
    cpuMilliseconds: coreMilliseconds / getCoreCount(),
  };
}

/** Runs each shipped network in float32 on both runtimes. The times are sums over the networks. */
export async function compareRuntimes(gpu: Runtime, cpu: Runtime): Promise<GpuComparison> {
  const total = { relativeError: 0, gpuMilliseconds: 0, cpuMilliseconds: 0 };
  for (const name of Object.keys(SHIPPED_MODELS)) {
    const comparison = await compareModel(await decodeModel(name, await readShippedModel(name)), gpu, cpu);
    total.relativeError = Math.max(total.relativeError, comparison.relativeError);
    total.gpuMilliseconds += comparison.gpuMilliseconds;
    total.cpuMilliseconds += comparison.cpuMilliseconds;
    if (total.gpuMilliseconds > MAX_SLOWDOWN * total.cpuMilliseconds) break;
  }
  return total;
}

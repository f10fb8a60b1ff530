import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { listNativeProviders } from '#platform/onnx';
import { startWorker } from '#platform/workers';
import { traceToOnnx } from './tensor-function.ts';

const hasNativeRuntime = (await listNativeProviders()).includes('cpu');

test.runIf(hasNativeRuntime)('stopping a worker during native inference does not abort the process', async () => {
  const shape = [1024, 1024];
  const graph = traceToOnnx({ tensors: new Map(), compute: (_, x) => [tf.matMul(x, x)] }, [
    { shape, dtype: 'float32' },
  ]);
  const worker = startWorker(new URL('busy-worker.fixture.ts', import.meta.url).href);
  await worker.call((api) => api.start(graph, shape));
  await worker[Symbol.asyncDispose]();
  await expect(worker.call((api) => api.start(graph, shape))).rejects.toMatchObject({ name: 'AbortError' });
});

import pLimit from 'p-limit';
import { createWorkerPool } from '../../platform/worker-pool.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import type { Embedder, EmbedderOptions } from './embedder.ts';
import type { EmbeddingWorker } from './embedding.worker.ts';
import embeddingWorkerUrl from './embedding.worker.ts?worker&url';

/** `accurate`'s weights as floats, its traced graph and the runtime's buffers. */
const BYTES_PER_WORKER = 400 << 20;

/** An embedder that gives each tile to the next idle worker. */
export async function startEmbeddingWorkers(
  options: EmbedderOptions,
  maxCount: number,
  signal?: AbortSignal,
): Promise<Embedder> {
  const pool = createWorkerPool<EmbeddingWorker>(embeddingWorkerUrl, {
    signal,
    initialize: (worker) => worker.call((api) => api.open(options)),
  });
  const idleWorkers = await pool.acquire({ maxCount, bytesPerWorker: BYTES_PER_WORKER }).catch(async (error) => {
    await pool[Symbol.asyncDispose]();
    throw error;
  });
  const limit = pLimit(idleWorkers.length);
  return {
    embedTile: (tile) =>
      limit(() => {
        const worker = idleWorkers.pop() as WorkerHandle<EmbeddingWorker>;
        return worker.call((api) => api.embedTile(tile)).finally(() => idleWorkers.push(worker));
      }),
    [Symbol.asyncDispose]: async () => pool[Symbol.asyncDispose](),
  };
}

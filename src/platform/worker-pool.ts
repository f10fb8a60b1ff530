import { getCoreCount, startWorker } from '#platform/workers';
import { type MemoryReservation, reserveMemory } from './memory-budget.ts';
import type { WorkerHandle } from './workers.ts';

export interface WorkerPoolOptions<Api> {
  /** Aborting it stops the workers and rejects their pending calls. */
  readonly signal?: AbortSignal;
  /** Runs once for each new worker, before `acquire` resolves. */
  readonly initialize?: (worker: WorkerHandle<Api>) => Promise<unknown>;
  /** Workers that have already started. The pool removes those that it uses from the list. */
  readonly spares?: WorkerHandle<Api>[];
}

export interface WorkerRequest {
  /** Number of workers that the job can keep busy. */
  readonly maxCount: number;
  /** Memory that each worker needs beyond `WORKER_BASE_BYTES`. */
  readonly bytesPerWorker?: number;
}

export interface WorkerPool<Api> extends AsyncDisposable {
  /**
   * Resizes the pool to what the cores and the shared memory budget allow. It reuses running workers, and returns at
   * least one without waiting for other jobs.
   */
  acquire(request: WorkerRequest): Promise<WorkerHandle<Api>[]>;
}

/** Heap and caches of a worker that reads an ordinary tiled image. */
const WORKER_BASE_BYTES = 2 ** 26;

export function createWorkerPool<Api>(url: string, options: WorkerPoolOptions<Api> = {}): WorkerPool<Api> {
  const { signal, initialize, spares } = options;
  const workers: WorkerHandle<Api>[] = [];
  let reservation: MemoryReservation | undefined;
  const shrinkTo = (count: number) => Promise.all(workers.splice(count).map((worker) => worker[Symbol.asyncDispose]()));
  const dispose = async () => {
    signal?.removeEventListener('abort', dispose);
    for (const worker of workers) worker.stop(signal?.reason);
    await Promise.all([shrinkTo(0), reservation?.[Symbol.asyncDispose]()]);
  };
  signal?.addEventListener('abort', dispose);

  return {
    async acquire({ maxCount, bytesPerWorker = 0 }) {
      await reservation?.[Symbol.asyncDispose]();
      reservation = await reserveMemory(Math.min(maxCount, getCoreCount()), WORKER_BASE_BYTES + bytesPerWorker);
      await shrinkTo(reservation.count);
      if (signal?.aborted) await dispose();
      signal?.throwIfAborted();
      const started = Array.from(
        { length: reservation.count - workers.length },
        () => spares?.pop() ?? startWorker<Api>(url),
      );
      workers.push(...started);
      await Promise.all(started.map((worker) => initialize?.(worker)));
      return [...workers];
    },
    [Symbol.asyncDispose]: dispose,
  };
}

import pLimit from 'p-limit';

export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** Cancellation and progress of a long operation. A cancelled operation rejects with `signal.reason`. */
export interface Job {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Estimates the remaining seconds from the rate since the first completed step, which excludes start-up time. */
export function createRemainingTimeEstimator(
  now = () => performance.now(),
): (progress: Progress) => number | undefined {
  let first: { done: number; time: number } | undefined;
  return ({ done, total }) => {
    if (done > 0) first ??= { done, time: now() };
    // Parallel workers complete their first steps together, so the first second gives no usable rate.
    if (!first || done === first.done || now() - first.time < 1000) return undefined;
    return ((now() - first.time) / 1000 / (done - first.done)) * (total - done);
  };
}

/** Processes `items` in order, at most `concurrency` at a time. No item starts after an abort or a failure. */
export async function runConcurrently<Item>(
  concurrency: number,
  items: readonly Item[],
  processItem: (item: Item) => Promise<void>,
  job: Job = {},
): Promise<void> {
  const limit = pLimit(Math.max(1, concurrency));
  let done = 0;
  job.onProgress?.({ done, total: items.length });
  await limit.map(items, async (item) => {
    try {
      job.signal?.throwIfAborted();
      await processItem(item);
    } catch (error) {
      limit.clearQueue();
      throw error;
    }
    job.onProgress?.({ done: ++done, total: items.length });
  });
}

/** As `runConcurrently`, with each item assigned to an idle member of `workers`. */
export function runOnWorkers<Worker, Item>(
  workers: readonly Worker[],
  items: readonly Item[],
  processItem: (worker: Worker, item: Item) => Promise<void>,
  job?: Job,
): Promise<void> {
  const idleWorkers = [...workers];
  const processOnIdleWorker = async (item: Item) => {
    const [worker] = idleWorkers.splice(0, 1);
    await processItem(worker, item);
    idleWorkers.push(worker);
  };
  return runConcurrently(workers.length, items, processOnIdleWorker, job);
}

/** Splits `items` into `count` contiguous runs whose lengths differ by at most 1. */
export function splitEvenly<Item>(items: readonly Item[], count: number): Item[][] {
  const getStart = (index: number) => Math.ceil((index * items.length) / count);
  return Array.from({ length: count }, (_, index) => items.slice(getStart(index), getStart(index + 1)));
}

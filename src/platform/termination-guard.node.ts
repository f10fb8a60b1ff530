import { workerData } from 'node:worker_threads';

// Terminating a worker in the middle of a call into onnxruntime-node aborts the whole process.
// A worker and its parent therefore share two flags, through which termination waits for the call to return.

const IS_STOPPING = 0;
const IS_BUSY = 1;

export const createTerminationFlags = () => new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

/** In the parent: resolves once the worker is outside `runUninterrupted`, which it then never enters again. */
export async function waitUntilInterruptible(flags: Int32Array): Promise<void> {
  Atomics.store(flags, IS_STOPPING, 1);
  await Atomics.waitAsync(flags, IS_BUSY, 1).value;
}

/** In a worker: delays the worker's termination until `run` settles. Calls must not overlap. */
export async function runUninterrupted<T>(run: () => Promise<T>): Promise<T> {
  const flags: Int32Array | undefined = workerData?.terminationFlags;
  if (!flags) return run();
  Atomics.store(flags, IS_BUSY, 1);
  try {
    if (Atomics.load(flags, IS_STOPPING)) throw new DOMException('The worker is stopping.', 'AbortError');
    return await run();
  } finally {
    Atomics.store(flags, IS_BUSY, 0);
    Atomics.notify(flags, IS_BUSY);
  }
}

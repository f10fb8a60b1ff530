import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { expose, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { createTerminationFlags, waitUntilInterruptible } from './termination-guard.node.ts';
import { createWorkerHandle, type WorkerHandle } from './workers.ts';

export const getCoreCount = availableParallelism;

/** Starts one worker, which `await using` or `signal` stops. Parallel work uses `createWorkerPool`. */
export function startWorker<Api>(url: string, signal?: AbortSignal): WorkerHandle<Api> {
  // geotiff.js imports a package that reads `workerData` in every worker thread, so it must be an object.
  const workerData = { terminationFlags: createTerminationFlags() };
  const worker = new Worker(new URL(url), { workerData });
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  const terminate = () =>
    Promise.race([exited, waitUntilInterruptible(workerData.terminationFlags)]).then(() => worker.terminate());
  const handle = createWorkerHandle(wrap<Api>(nodeEndpoint(worker)), terminate, signal);
  worker.on('error', handle.stop);
  return handle;
}

export function exposeWorkerApi(api: object): void {
  if (!parentPort) throw new Error('exposeWorkerApi must be called in a worker thread.');
  expose(api, nodeEndpoint(parentPort));
}

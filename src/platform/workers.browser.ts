import { expose, wrap } from 'comlink';
import { RooftraceError } from '../i18n/error.ts';
import { createWorkerHandle, type WorkerHandle } from './workers.ts';

export const getCoreCount = () => navigator.hardwareConcurrency;

/** Starts one worker, which `await using` or `signal` stops. Parallel work uses `createWorkerPool`. */
export function startWorker<Api>(url: string, signal?: AbortSignal): WorkerHandle<Api> {
  const worker = new Worker(url, { type: 'module' });
  const handle = createWorkerHandle(wrap<Api>(worker), () => worker.terminate(), signal);
  worker.addEventListener('error', ({ message }) => {
    handle.stop(
      message ? new RooftraceError('worker.crashed', { detail: message }) : new RooftraceError('worker.notLoaded'),
    );
  });
  return handle;
}

export const exposeWorkerApi = (api: object) => expose(api);

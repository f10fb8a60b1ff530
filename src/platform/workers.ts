import type { Remote } from 'comlink';
import './worker-errors.ts';

export interface WorkerHandle<Api> extends AsyncDisposable {
  /** Settles as the remote call does, or rejects as soon as the worker crashes or is stopped. */
  call<T>(request: (api: Remote<Api>) => Promise<T>): Promise<T>;
  stop(reason?: unknown): void;
}

/** Comlink alone leaves the calls to a terminated worker pending forever. Aborting `signal` stops the worker. */
export function createWorkerHandle<Api>(
  api: Remote<Api>,
  terminate: () => unknown,
  signal?: AbortSignal,
): WorkerHandle<Api> {
  const pendingRejections = new Set<(reason: unknown) => void>();
  let stopped: { reason: unknown; termination: unknown } | undefined;
  const stop = (reason: unknown = new DOMException('The worker was stopped.', 'AbortError')) => {
    signal?.removeEventListener('abort', stopOnAbort);
    stopped ??= { reason, termination: terminate() };
    for (const reject of pendingRejections) reject(stopped.reason);
  };
  const stopOnAbort = () => stop(signal?.reason);
  if (signal?.aborted) stopOnAbort();
  else signal?.addEventListener('abort', stopOnAbort);
  return {
    call: (request) =>
      new Promise((resolve, reject) => {
        if (stopped) return reject(stopped.reason);
        pendingRejections.add(reject);
        request(api)
          .then(resolve, reject)
          .finally(() => pendingRejections.delete(reject));
      }),
    stop,
    async [Symbol.asyncDispose]() {
      stop();
      await stopped?.termination;
    },
  };
}

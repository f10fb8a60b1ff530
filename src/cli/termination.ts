import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const cleanups = new Set<() => void>();

const exitOnSignal = (signal: NodeJS.Signals) => process.exit(128 + constants.signals[signal]);

/**
 * Runs the synchronous `cleanup` if the process exits or receives a termination signal before the result is disposed.
 *
 * Signal listeners exist only while a cleanup is registered. A listener has to wait for the event loop, whereas the
 * default action ends the process at once, even in the middle of a long synchronous computation.
 */
export function registerExitCleanup(cleanup: () => void): Disposable {
  if (cleanups.size === 0) for (const signal of SIGNALS) process.on(signal, exitOnSignal);
  cleanups.add(cleanup);
  process.on('exit', cleanup);
  return {
    [Symbol.dispose]() {
      process.off('exit', cleanup);
      cleanups.delete(cleanup);
      if (cleanups.size === 0) for (const signal of SIGNALS) process.off(signal, exitOnSignal);
    },
  };
}

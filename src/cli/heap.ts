import { setFlagsFromString } from 'node:v8';

/**
 * Makes V8 collect garbage less often, in this thread and in workers that start later. By default it runs a full
 * collection, which also discards optimised code, for every few tens of megabytes of short-lived pixel buffers. That
 * takes a third of the time of a pass over an image. These settings cost up to `megabytes` for each thread.
 */
export function configureHeapForRasters(megabytes = 128): void {
  setFlagsFromString('--external-memory-accounted-in-global-limit');
  setFlagsFromString('--external-memory-max-growing-factor=2');
  setFlagsFromString(`--initial-old-space-size=${megabytes}`);
}

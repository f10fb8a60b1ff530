import type { Message } from '../i18n/catalog.ts';
import type { Job } from '../platform/job.ts';
import type { Pixels } from '../platform/pixels.ts';
import type { Grid } from '../raster/window.ts';

/*
 * An operation is one use case, written once for the app and the command line:
 *
 *     async function verbNoun(options: VerbNounOptions, job: Job = {}): Promise<VerbNounResult>
 *
 * Options and results are structured-cloneable, so that the app can run the operation in a worker. An operation makes
 * every decision that affects its result. It reads no store or flag, prints nothing and writes no file. It reports
 * progress through `job.onProgress`, rejects with the reason of `job.signal`, and fails with a `RooftraceError`.
 */

export interface OperationResult {
  /** What the front end must tell the user: data that was skipped or repaired, and defaults that were chosen. */
  readonly warnings: readonly Message[];
}

/** The job of an operation that draws the image. The app reads from its display pyramid, which is faster than the file. */
export interface ImageJob extends Job {
  readonly readImage?: (grid: Grid) => Promise<Pixels>;
}

import type { VectorWorker } from '../../formats/vector.worker.ts';
import vectorWorkerUrl from '../../formats/vector.worker.ts?worker&url';
import { runWorkerJob, type WorkerJobContext } from './run-job.ts';

export const runVectorJob = (title: string, work: (context: WorkerJobContext<VectorWorker>) => Promise<void>) =>
  runWorkerJob({ title }, vectorWorkerUrl, work);

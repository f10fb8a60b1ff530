import { startWorker } from '#platform/workers';
import { createRemainingTimeEstimator, type Job, type Progress } from '../../platform/job.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import { t } from '../language/translate.ts';
import { dismissNotice } from '../notices/notice-slice.ts';
import { showError } from '../notices/notify.ts';
import { addJob, isGroupBusy, type RunningJob, removeJob, updateJob } from './job-slice.ts';

type JobDescription = Pick<RunningJob, 'title' | 'group'>;

/** Worker messages can still arrive after `signal` has aborted. */
type JobContext = Required<Pick<Job, 'signal' | 'onProgress'>>;

export interface WorkerJobContext<Api> extends JobContext {
  readonly worker: WorkerHandle<Api>;
}

const PROGRESS_INTERVAL_MILLISECONDS = 1000;

/** Runs `work` as an entry of the job list, with progress and cancellation, and shows its error. Never rejects. */
export async function runJob(
  { title, group }: JobDescription,
  work: (job: JobContext) => Promise<void>,
): Promise<void> {
  if (group && isGroupBusy(group)) return showError(t`Wait until the work in progress has ended, or cancel it.`);
  const id = crypto.randomUUID();
  const controller = new AbortController();
  const { signal } = controller;
  const estimateSecondsLeft = createRemainingTimeEstimator();
  let shown = { percent: -1, time: 0 };
  const onProgress = (progress: Progress) => {
    const secondsLeft = estimateSecondsLeft(progress);
    const current = { percent: Math.floor((100 * progress.done) / progress.total), time: performance.now() };
    // Rendering each of thousands of steps would take CPU time from the job.
    if (current.percent === shown.percent && current.time - shown.time < PROGRESS_INTERVAL_MILLISECONDS) return;
    shown = current;
    updateJob(id, { progress, secondsLeft });
  };
  dismissNotice();
  addJob({ id, title, group, cancel: () => controller.abort() });
  try {
    await work({ signal, onProgress });
  } catch (error) {
    if (!signal.aborted) showError(error);
  } finally {
    controller.abort();
    removeJob(id);
  }
}

/** As `runJob`, with a worker that stops when the job ends or is cancelled. */
export function runWorkerJob<Api>(
  description: JobDescription,
  workerUrl: string,
  work: (context: WorkerJobContext<Api>) => Promise<void>,
): Promise<void> {
  return runJob(description, async (job) => {
    await using worker = startWorker<Api>(workerUrl, job.signal);
    return await work({ ...job, worker });
  });
}

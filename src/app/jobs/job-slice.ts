import type { Progress } from '../../platform/job.ts';
import { createSlice } from '../state/slice.ts';

/** Jobs that run a network share the `model` group, since each one takes the whole GPU or every core. */
export type JobGroup = 'model';

export interface RunningJob {
  readonly id: string;
  readonly title: string;
  /** At most one job of a group runs at a time. Jobs without a group run beside any other. */
  readonly group?: JobGroup;
  readonly progress?: Progress;
  readonly secondsLeft?: number;
  cancel(): void;
}

const [useJobSlice, setState] = createSlice<{ readonly jobs: readonly RunningJob[] }>({ jobs: [] });

export { useJobSlice };

export const addJob = (job: RunningJob) => setState(({ jobs }) => ({ jobs: [...jobs, job] }));

export const updateJob = (id: string, change: Pick<RunningJob, 'progress' | 'secondsLeft'>) =>
  setState(({ jobs }) => ({ jobs: jobs.map((job) => (job.id === id ? { ...job, ...change } : job)) }));

export const removeJob = (id: string) => setState(({ jobs }) => ({ jobs: jobs.filter((job) => job.id !== id) }));

export function cancelAllJobs(): void {
  for (const job of useJobSlice.getState().jobs) job.cancel();
}

export const isGroupBusy = (group: JobGroup) => useJobSlice.getState().jobs.some((job) => job.group === group);

export const useIsGroupBusy = (group: JobGroup) => useJobSlice(() => isGroupBusy(group));

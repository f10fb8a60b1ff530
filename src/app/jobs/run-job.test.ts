import { expect, test } from 'vitest';
import { useNoticeSlice } from '../notices/notice-slice.ts';
import { cancelAllJobs, useJobSlice } from './job-slice.ts';
import { runJob } from './run-job.ts';

const listTitles = () => useJobSlice.getState().jobs.map(({ title }) => title);
const waitForAbort = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

test('a job runs beside a model job, but a second model job is refused', async () => {
  const training = runJob({ title: 'Learning', group: 'model' }, waitForAbort);
  const seenTitles = [];
  const recordTitles = async () => void seenTitles.push(listTitles());
  await runJob({ title: 'Exporting' }, recordTitles);
  await runJob({ title: 'Detecting', group: 'model' }, recordTitles);
  expect(seenTitles).toEqual([['Learning', 'Exporting']]);
  expect(useNoticeSlice.getState().notice?.kind).toBe('error');
  cancelAllJobs();
  await training;
  expect(listTitles()).toEqual([]);
});

test('a failed job shows its error, and a cancelled job does not', async () => {
  await runJob({ title: 'Exporting' }, () => Promise.reject(new Error('disk full')));
  expect(useNoticeSlice.getState().notice).toEqual({ kind: 'error', text: 'disk full' });
  const job = runJob({ title: 'Exporting' }, waitForAbort);
  cancelAllJobs();
  await job;
  expect(useNoticeSlice.getState().notice).toBeUndefined();
});

import { Button, Group, Paper, Progress, Stack, Text } from '@mantine/core';
import { formatTimeLeft, t } from '../language/translate.ts';
import { type RunningJob, useJobSlice } from './job-slice.ts';

export function JobList() {
  const { jobs } = useJobSlice();
  if (jobs.length === 0) return null;
  return (
    <Paper component="section" aria-label={t`Work in progress`} p="sm" w={360} shadow="md">
      <Stack gap="sm">
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </Stack>
    </Paper>
  );
}

function JobRow({ job: { title, progress, secondsLeft, cancel } }: { job: RunningJob }) {
  const percent = progress ? (100 * progress.done) / (progress.total || 1) : 100;
  const remainingTime = secondsLeft === undefined ? t`estimating time` : formatTimeLeft(secondsLeft);
  return (
    <Group wrap="nowrap">
      <Stack gap={6} flex={1} miw={0}>
        <Group justify="space-between" gap="xs" wrap="nowrap">
          <Text size="sm" fw={600} truncate>
            {title}
          </Text>
          <Text size="xs" className="quiet figures">
            {progress ? `${Math.floor(percent)}% · ${remainingTime}` : t`Starting…`}
          </Text>
        </Group>
        <Progress aria-label={title} value={percent} animated={!progress} transitionDuration={0} />
      </Stack>
      <Button size="xs" variant="default" onClick={cancel}>{t`Cancel`}</Button>
    </Group>
  );
}

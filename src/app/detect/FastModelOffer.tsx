import { Button, Group, Paper, Text } from '@mantine/core';
import { useJobSlice } from '../jobs/job-slice.ts';
import { formatDuration, t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { useActiveModel } from '../models/active-model.ts';
import { estimateDetectionSeconds } from '../models/detection-time.ts';
import { selectModel, useModelSlice } from '../models/model-slice.ts';
import { useSurvey } from '../state/use-survey.ts';
import { restartDetection } from './detect.ts';
import { useDetectionSlice } from './detection-slice.ts';

const LONG_WAIT_SECONDS = 120;

/** Offers `fast` before the first detection, or during one, if the wait for `accurate` is long. */
export function FastModelOffer({ mapView }: { mapView: MapView }) {
  const isAccurate = useActiveModel().id === 'accurate';
  const runtime = useModelSlice((state) => state.runtime);
  const isDetecting = useDetectionSlice((state) => state.isDetecting);
  const secondsLeft = useJobSlice(({ jobs }) => jobs.find(({ group }) => group === 'model')?.secondsLeft);
  const expectedSeconds = useSurvey(({ lastNumbers }) =>
    lastNumbers.buildings === 0 ? estimateDetectionSeconds(mapView.workspace, 'accurate', runtime) : undefined,
  );
  const seconds = (isDetecting ? secondsLeft : expectedSeconds) ?? 0;
  if (!isAccurate || seconds < LONG_WAIT_SECONDS) return null;
  const detectWithFast = () => {
    selectModel('fast');
    void restartDetection(mapView);
  };
  return (
    <Paper px="md" py={8} shadow="md">
      <Group gap="xs" justify="space-between">
        <Text size="sm">{t`Accurate needs about ${formatDuration(seconds)} here. Fast is quicker, but needs more corrections.`}</Text>
        <Button size="xs" variant="default" onClick={detectWithFast}>{t`Detect with Fast`}</Button>
      </Group>
    </Paper>
  );
}

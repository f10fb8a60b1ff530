import { Paper, Text } from '@mantine/core';
import { useToolSlice } from '../edit/tool-slice.ts';
import { useJobSlice } from '../jobs/job-slice.ts';
import { t } from '../language/translate.ts';
import { useReviewSlice } from '../review/review-slice.ts';
import { useSurvey } from '../state/use-survey.ts';

/** Tells the user what to do with an image that has no work on it yet, or whose detection was interrupted. */
export function NextStep() {
  const hasJobs = useJobSlice(({ jobs }) => jobs.length > 0);
  const isReviewing = useReviewSlice(({ review }) => review !== undefined);
  const isSelectTool = useToolSlice(({ toolId }) => toolId === 'select');
  const text = useSurvey(({ settings, lastNumbers }) => {
    if (settings.detection) return t`Detection did not finish. “Detect buildings” carries on where it stopped.`;
    return lastNumbers.buildings === 0 && t`Next, detect the buildings, or draw them with the tools on the left.`;
  });
  if (!text || hasJobs || isReviewing || !isSelectTool) return null;
  return (
    <Paper className="see-through" px="md" py={8} shadow="md">
      <Text size="sm">{text}</Text>
    </Paper>
  );
}

import { Button, CloseButton, Group, Progress, Text } from '@mantine/core';
import { SAMPLE_NAME } from '../../sample/name.ts';
import { useIsGroupBusy } from '../jobs/job-slice.ts';
import { t } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { useSurvey } from '../state/use-survey.ts';
import { TUTORIAL_STEPS } from './steps.ts';
import { setTutorialDismissed, useTutorialSlice } from './tutorial-slice.ts';

const LAST_STEP = {
  title: t`That is the whole job`,
  text: t`“Deliver” writes GIS files and tables. Now open an orthophoto of your own.`,
};

/** A guided first task. It appears on the sample until the user dismisses it. */
export function Tutorial() {
  const { image } = useMapView().workspace;
  const { isDismissed } = useTutorialSlice();
  return image.name === SAMPLE_NAME && !isDismissed && <CurrentStep />;
}

function CurrentStep() {
  const isDetecting = useIsGroupBusy('model');
  const firstOpenIndex = useSurvey((survey) =>
    TUTORIAL_STEPS.findIndex(({ isDone }) => !isDone(survey.listAll('buildings'))),
  );
  const isFinished = firstOpenIndex < 0;
  const stepIndex = isDetecting && firstOpenIndex === 1 ? 0 : firstOpenIndex;
  const { title, text } = isFinished ? LAST_STEP : TUTORIAL_STEPS[stepIndex];
  const dismiss = () => setTutorialDismissed(true);
  return (
    <section className="tutorial" aria-label={t`First task`}>
      <SidebarSection>
        <Group justify="space-between" wrap="nowrap">
          <Text size="xs" fw={600}>
            {isFinished ? t`First task` : t`First task: step ${stepIndex + 1} of ${TUTORIAL_STEPS.length}`}
          </Text>
          <CloseButton size="sm" aria-label={t`Skip the first task`} onClick={dismiss} />
        </Group>
        <Progress
          aria-label={t`First task`}
          size="xs"
          color="grape"
          bg="var(--mantine-color-body)"
          value={isFinished ? 100 : (100 * stepIndex) / TUTORIAL_STEPS.length}
        />
        <div aria-live="polite">
          <Text size="sm" fw={600}>
            {title}
          </Text>
          <Text size="sm">{text}</Text>
        </div>
        {isFinished && <Button size="xs" color="grape" onClick={dismiss}>{t`Finish`}</Button>}
      </SidebarSection>
    </section>
  );
}

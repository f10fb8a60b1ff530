import { CloseButton, Group, Progress, Text } from '@mantine/core';
import { useMemo } from 'react';
import { isReviewed } from '../../survey/sweep.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { formatNumber, t } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { SidebarSection } from '../sidebar/SidebarSection.tsx';
import { useSurvey } from '../state/use-survey.ts';
import { isDecided } from './review.ts';
import { REVIEW_COMMANDS } from './review-commands.ts';
import { createImageEdgeTest } from './review-plan.ts';
import { type ReviewSession, stopReview, useReviewSlice } from './review-slice.ts';

type Session<Kind> = Extract<ReviewSession, { kind: Kind }>;

export function ReviewBar() {
  const { review } = useReviewSlice();
  if (!review) return null;
  return (
    <section className="review-bar" aria-label={t`Review progress`}>
      <SidebarSection>
        {review.kind === 'queue' ? <QueueStatus review={review} /> : <SweepStatus review={review} />}
        <div className="action-grid">
          <CommandButton command={REVIEW_COMMANDS.previous} />
          <CommandButton command={REVIEW_COMMANDS.next} />
        </div>
      </SidebarSection>
    </section>
  );
}

function QueueStatus({ review: { shapes, index } }: { review: Session<'queue'> }) {
  const { workspace } = useMapView();
  const isCutByEdge = useMemo(() => createImageEdgeTest(workspace), [workspace]);
  const count = useSurvey((survey) => shapes.filter((shape) => isDecided(survey, shape)).length);
  return (
    <ReviewProgress
      text={t`${formatNumber(count)} of ${formatNumber(shapes.length)} checked`}
      fraction={count / shapes.length}
      note={isCutByEdge(shapes[index]) ? t`Cut by the image’s edge` : undefined}
    />
  );
}

function SweepStatus({ review: { cells, index } }: { review: Session<'sweep'> }) {
  const { survey } = useMapView().workspace;
  const reviewedGround = useSurvey(({ settings }) => settings.reviewed);
  const cellStates = useMemo(
    () => cells.map((cell) => reviewedGround.length > 0 && isReviewed(survey, cell)),
    [survey, cells, reviewedGround],
  );
  const count = cellStates.filter(Boolean).length;
  return (
    <>
      <ReviewProgress
        text={t`${formatNumber(count)} of ${formatNumber(cells.length)} cells reviewed`}
        fraction={count / cells.length}
      />
      <CommandButton command={REVIEW_COMMANDS.toggleCell} variant={cellStates[index] ? 'default' : 'filled'}>
        {cellStates[index] ? t`Mark as not reviewed` : t`Mark reviewed`}
      </CommandButton>
    </>
  );
}

function ReviewProgress({ text, fraction, note }: { text: string; fraction: number; note?: string }) {
  return (
    <div>
      <Group gap="xs" wrap="nowrap" mb={4}>
        <Text size="sm" fw={600} className="figures">
          {text}
        </Text>
        <Text size="xs" flex={1} title={note} truncate>
          {note}
        </Text>
        <CloseButton size="sm" aria-label={t`Stop reviewing`} onClick={stopReview} />
      </Group>
      <Progress aria-label={t`Review progress`} size="xs" bg="var(--mantine-color-body)" value={100 * fraction} />
    </div>
  );
}

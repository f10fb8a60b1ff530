import { Button, Divider, Popover, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ChevronDown, ListChecks } from 'lucide-react';
import { useCallback } from 'react';
import { getReviewQueue } from '../../survey/edits/reviewing.ts';
import type { Survey } from '../../survey/survey.ts';
import { isReviewed } from '../../survey/sweep.ts';
import { KeyHint } from '../commands/CommandButton.tsx';
import type { Command } from '../commands/command.ts';
import { useCommand } from '../commands/use-command.ts';
import { formatNumber, t } from '../language/translate.ts';
import { useMapView } from '../map/map-view-context.ts';
import { useDebouncedSurvey } from '../state/use-survey.ts';
import { useNextStep } from '../workspace/next-step.ts';
import { GRID_COMMANDS } from './grid/grid-commands.ts';
import { listSweepCells } from './review.ts';
import { REVIEW_COMMANDS } from './review-commands.ts';
import { ThresholdSliders } from './ThresholdSliders.tsx';

export function ReviewPanel() {
  const [isOpen, { toggle, close }] = useDisclosure();
  const isNextStep = useNextStep() === 'review';
  return (
    <Popover opened={isOpen} onDismiss={close} position="bottom" width={340} shadow="md" trapFocus>
      <Popover.Target>
        <Button
          variant={isNextStep ? 'filled' : 'default'}
          leftSection={<ListChecks size={16} />}
          rightSection={<ChevronDown size={14} />}
          onClick={toggle}
        >{t`Review`}</Button>
      </Popover.Target>
      <Popover.Dropdown p={4}>
        <ReviewActions onRun={close} />
        <Divider my={4} />
        <Stack gap="xs" p="sm" pt={6}>
          <ThresholdSliders />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

function ReviewActions({ onRun }: { onRun(): void }) {
  const { workspace } = useMapView();
  const countPendingWork = useCallback(
    (survey: Survey) => {
      const cells = listSweepCells(workspace);
      const reviewedCount = cells.filter((cell) => isReviewed(survey, cell)).length;
      return {
        queue: formatNumber(getReviewQueue(survey).length),
        cells: `${formatNumber(reviewedCount)}/${formatNumber(cells.length)}`,
      };
    },
    [workspace],
  );
  const counts = useDebouncedSurvey(countPendingWork);
  return (
    <>
      <ReviewAction command={GRID_COMMANDS.open} onRun={onRun} />
      <ReviewAction command={REVIEW_COMMANDS.startQueue} count={counts.queue} onRun={onRun} />
      <ReviewAction command={GRID_COMMANDS.openMissed} onRun={onRun} />
      <ReviewAction command={REVIEW_COMMANDS.startSweep} count={counts.cells} onRun={onRun} />
      <ReviewAction command={REVIEW_COMMANDS.startDoubtfulSweep} onRun={onRun} />
      <ReviewAction command={REVIEW_COMMANDS.acceptAll} onRun={onRun} />
      <Divider my={4} />
      <ReviewAction command={REVIEW_COMMANDS.learn} onRun={onRun} />
      <Text size="xs" className="quiet" px="sm" pb={4}>{t`Training tiles and learning use only reviewed ground.`}</Text>
    </>
  );
}

function ReviewAction({ command, count, onRun }: { command: Command; count?: string; onRun(): void }) {
  const { isEnabled, run } = useCommand(command);
  const handleClick = () => {
    onRun();
    run();
  };
  return (
    <button type="button" className="list-button" disabled={!isEnabled} onClick={handleClick}>
      {command.Icon && <command.Icon size={16} />}
      <span>
        {command.label} {count && <span className="quiet figures">({count})</span>}
      </span>
      <KeyHint command={command} />
    </button>
  );
}

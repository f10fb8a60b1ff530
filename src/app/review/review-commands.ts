import { CheckCheck, GraduationCap, Grid2x2Check, ListChecks } from 'lucide-react';
import { markReviewed } from '../../survey/edits/reviewing.ts';
import { isReviewed } from '../../survey/sweep.ts';
import type { Command } from '../commands/command.ts';
import { isGroupBusy } from '../jobs/job-slice.ts';
import { t } from '../language/translate.ts';
import { learnFromCorrections } from '../learn/learn.ts';
import { showInfo } from '../notices/notify.ts';
import {
  listSweepCells,
  startDoubtfulSweep,
  startQueue,
  startSweep,
  stepReview,
  toggleCellReviewed,
} from './review.ts';
import { useReviewSlice } from './review-slice.ts';

const isReviewing = () => useReviewSlice.getState().review !== undefined;

export const REVIEW_COMMANDS = {
  startQueue: {
    id: 'review.startQueue',
    section: 'review',
    label: t`Check the doubtful buildings`,
    keys: ['U'],
    Icon: ListChecks,
    run: (mapView) => startQueue(mapView),
  },
  startSweep: {
    id: 'review.startSweep',
    section: 'review',
    label: t`Sweep the ground`,
    keys: ['G'],
    Icon: Grid2x2Check,
    run: (mapView) => startSweep(mapView),
  },
  startDoubtfulSweep: {
    id: 'review.startDoubtfulSweep',
    section: 'review',
    label: t`Sweep the least sure cells first`,
    Icon: Grid2x2Check,
    run: (mapView) => startDoubtfulSweep(mapView),
  },
  acceptAll: {
    id: 'review.acceptAll',
    section: 'review',
    label: t`Accept all, and mark all ground reviewed`,
    Icon: CheckCheck,
    run({ workspace }) {
      const { survey, history } = workspace;
      const cells = listSweepCells(workspace).filter((cell) => !isReviewed(survey, cell));
      if (cells.length > 0) history.commit(markReviewed(survey, cells));
      else showInfo(t`All the ground is reviewed.`);
    },
  },
  learn: {
    id: 'review.learn',
    section: 'review',
    label: t`Learn from my corrections`,
    Icon: GraduationCap,
    isEnabled: () => !isGroupBusy('model'),
    run: ({ workspace }) => learnFromCorrections(workspace),
  },
  next: {
    id: 'review.next',
    section: 'review',
    label: t`Next`,
    keys: ['N'],
    isEnabled: isReviewing,
    run: (mapView) => stepReview(mapView, 1),
  },
  previous: {
    id: 'review.previous',
    section: 'review',
    label: t`Back`,
    keys: ['Shift+N'],
    isEnabled: isReviewing,
    run: (mapView) => stepReview(mapView, -1),
  },
  toggleCell: {
    id: 'review.toggleCell',
    section: 'review',
    label: t`Mark the cell reviewed`,
    keys: ['D'],
    isDecision: true,
    isEnabled: () => useReviewSlice.getState().review?.kind === 'sweep',
    run: (mapView) => toggleCellReviewed(mapView),
  },
} satisfies Record<string, Command>;

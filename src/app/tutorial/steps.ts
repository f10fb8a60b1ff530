import type { Shape } from '../../survey/shape.ts';
import { t } from '../language/translate.ts';

interface TutorialStep {
  readonly title: string;
  readonly text: string;
  /** Derived from the survey, so that the steps follow undo, survive a reload and can be done in any order. */
  isDone(buildings: readonly Shape[]): boolean;
}

export const TUTORIAL_STEPS: readonly TutorialStep[] = [
  {
    title: t`Find the roofs`,
    text: t`Press the blue button at the top. The model runs on this computer.`,
    isDone: (buildings) => buildings.some(({ confidence }) => confidence !== null),
  },
  {
    title: t`Check a page of them`,
    text: t`Under Review, choose the first item. Click any wrong outline, then accept the page. Esc goes back to the map.`,
    isDone: (buildings) => buildings.some(({ status, confidence }) => status === 'accepted' && confidence !== null),
  },
  {
    title: t`Move a wall`,
    text: t`Click a building on the map, and drag one of its walls. Ctrl+Z undoes any change.`,
    isDone: (buildings) => buildings.some(({ status, versions }) => status === 'accepted' && versions?.polygon),
  },
  {
    title: t`Name a householder`,
    text: t`With a building selected, type a name in the owner field below.`,
    isDone: (buildings) => buildings.some(({ attributes }) => Object.keys(attributes).length > 0),
  },
];

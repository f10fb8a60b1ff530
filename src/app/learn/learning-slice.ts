import type { AreaScores } from '../../operations/evaluate.ts';
import { createSlice } from '../state/slice.ts';

export type CardScores = Pick<AreaScores, 'pixels' | 'buildings' | 'corrections'>;

/** The result of measuring a model, or of learning from corrections. */
export interface LearningResult {
  readonly imageId: string;
  readonly baseName: string;
  readonly before: CardScores;
  readonly after?: CardScores;
  /** Set if the tuned model scored better and was kept. */
  readonly tunedModelId?: string;
  /** The model that was selected before, or undefined for the default. */
  readonly previousModelId?: string;
}

/** The result is stored, so that "Go back" is still offered after a reload. */
const [useLearningResult, setResultState] = createSlice<{ readonly result?: LearningResult }>(
  {},
  { preferenceName: 'learning' },
);

const [useTrainingLosses, setLossState] = createSlice<{ readonly losses: readonly number[] }>(
  { losses: [] },
  { resetsWithWorkspace: true },
);

export { useLearningResult, useTrainingLosses };

export const showLearningResult = (result: LearningResult) => setResultState({ result });

export const addTrainingLoss = (loss: number) => setLossState(({ losses }) => ({ losses: [...losses, loss] }));

export const clearTrainingLosses = () => setLossState({ losses: [] });

export const closeLearningResult = () => setResultState({ result: undefined });

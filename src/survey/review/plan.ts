import { isInWorkArea } from '../coverage.ts';
import { getReviewQueue } from '../edits/reviewing.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { estimateCorrectionProbability } from './correction-model.ts';

/** The shapes that are left to review, each list in the order in which to show it. */
export interface ReviewPlan {
  /** Shapes on which merged surveys disagree. */
  readonly disputed: readonly Shape[];
  /** Shown building suggestions, by descending probability that they need correcting. */
  readonly suggestions: readonly Shape[];
  /** Suggestions that the image's edge cuts. No correction can complete them, so they are set aside. */
  readonly edgeCut: readonly Shape[];
  readonly homesteads: readonly Shape[];
  /** Suggestions that the confidence threshold hides, by descending confidence. */
  readonly missed: readonly Shape[];
}

export function planReview(survey: Survey, isCutByEdge: (shape: Shape) => boolean): ReviewPlan {
  const classifyShape = (shape: Shape): keyof ReviewPlan => {
    if (shape.flag || shape.conflicts) return 'disputed';
    if (shape.layer === 'homesteads') return 'homesteads';
    return isCutByEdge(shape) ? 'edgeCut' : 'suggestions';
  };
  const {
    disputed = [],
    suggestions = [],
    edgeCut = [],
    homesteads = [],
  } = Object.groupBy(getReviewQueue(survey), classifyShape);
  return {
    disputed,
    suggestions: suggestions
      .map((shape) => ({ shape, probability: estimateCorrectionProbability(survey, shape) }))
      .sort((a, b) => b.probability - a.probability)
      .map(({ shape }) => shape),
    edgeCut,
    homesteads,
    missed: listMissedRoofs(survey),
  };
}

function listMissedRoofs(survey: Survey): Shape[] {
  const isCandidate = (shape: Shape) => {
    if (shape.status !== 'suggested' || survey.isShown(shape) || survey.getArea(shape) < survey.settings.minArea)
      return false;
    return isInWorkArea(survey, survey.toGround(shape.polygon));
  };
  return survey
    .listAll('buildings')
    .filter(isCandidate)
    .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
}

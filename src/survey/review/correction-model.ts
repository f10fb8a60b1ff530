import { subtractPoints } from '../../geometry/lines.ts';
import { computeSum } from '../../geometry/numbers.ts';
import { getArea, getBounds, getEdges, type Polygon } from '../../geometry/polygon.ts';
import { computeMainDirection, rotateRing } from '../../geometry/square.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';

/** Confidences are stored to three decimals. */
const MIN_UNCERTAINTY = 1e-3;

/** The outline's area as a fraction of its bounding rectangle, which is aligned with its main wall direction. */
function computeRectangularity(ground: Polygon): number {
  const [ring] = ground;
  const direction = computeMainDirection(getEdges([ring]).map((edge) => subtractPoints(...edge)));
  const { minX, minY, maxX, maxY } = getBounds(rotateRing(ring, -direction));
  return getArea(ground) / ((maxX - minX) * (maxY - minY));
}

/** The predictors of the regression. They use only what a survey stores, so they apply to any suggestion. */
export function getOutlineFeatures(survey: Survey, shape: Shape) {
  const ground = survey.toGround(shape.polygon);
  return {
    intercept: 1,
    logUncertainty: Math.log(Math.max(1 - (shape.confidence ?? 1), MIN_UNCERTAINTY)),
    logArea: Math.log(getArea(ground)),
    rectangularity: computeRectangularity(ground),
  };
}

type OutlineFeatures = ReturnType<typeof getOutlineFeatures>;

/** Fitted to both models' outlines on the validation scenes but Accra, by e2e/benchmarks/review-order.bench.ts. */
const COEFFICIENTS: OutlineFeatures = { intercept: 8.06, logUncertainty: 1.1, logArea: -0.6, rectangularity: -3.27 };

/** The probability, by logistic regression, that a suggestion has an IoU under 0.75 with the true outline. */
export function estimateCorrectionProbability(survey: Survey, shape: Shape): number {
  const terms = Object.entries(getOutlineFeatures(survey, shape));
  const logit = computeSum(terms.map(([name, value]) => value * COEFFICIENTS[name as keyof OutlineFeatures]));
  return 1 / (1 + Math.exp(-logit));
}

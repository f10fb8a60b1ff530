import { computeMean, computeSum } from '../../src/geometry/numbers.ts';

const STEP_COUNT = 3000;
const LEARNING_RATE = 0.5;
const L2_PENALTY = 1e-3;

/**
 * Fits `{ features, label, weight }` samples by gradient descent on standardised features. Returns a coefficient for each
 * feature, in the features' own units. One feature must be the constant `intercept`.
 */
export function fitLogisticRegression(samples) {
  const names = Object.keys(samples[0].features).filter((name) => name !== 'intercept');
  const columns = names.map((name) => {
    const values = samples.map(({ features }) => features[name]);
    const mean = computeMean(values);
    const deviation = Math.sqrt(computeMean(values.map((value) => (value - mean) ** 2)));
    return { name, mean, deviation, values: values.map((value) => (value - mean) / deviation), coefficient: 0 };
  });
  const totalWeight = computeSum(samples.map(({ weight }) => weight));
  let intercept = 0;
  for (let step = 0; step < STEP_COUNT; step++) {
    const residuals = samples.map(({ label, weight }, i) => {
      const logit = intercept + computeSum(columns.map(({ values, coefficient }) => values[i] * coefficient));
      return (weight / totalWeight) * (Number(label) - 1 / (1 + Math.exp(-logit)));
    });
    intercept += LEARNING_RATE * computeSum(residuals);
    for (const column of columns) {
      const gradient = computeSum(residuals.map((residual, i) => residual * column.values[i]));
      column.coefficient += LEARNING_RATE * (gradient - L2_PENALTY * column.coefficient);
    }
  }
  return {
    intercept:
      intercept - computeSum(columns.map(({ coefficient, mean, deviation }) => (coefficient * mean) / deviation)),
    ...Object.fromEntries(columns.map(({ name, coefficient, deviation }) => [name, coefficient / deviation])),
  };
}

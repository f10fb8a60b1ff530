import type { Recipe } from './recipes.ts';

const DECAYS: Record<Recipe['schedule'], (progress: number) => number> = {
  polynomial: (progress) => (1 - progress) ** 0.9,
  cosine: (progress) => (1 + Math.cos(Math.PI * progress)) / 2,
};

/** The learning rate at a step, which counts from 1: a linear warm-up, then FF-SwinT's decay or MHA-DFPN's. */
export function getLearningRate(
  step: number,
  { steps, rate, schedule }: Pick<Recipe, 'steps' | 'rate' | 'schedule'>,
): number {
  const warmUpSteps = Math.min(150, Math.ceil(steps / 10));
  return rate * Math.min(1, step / warmUpSteps) * DECAYS[schedule]((step - 1) / steps);
}

/**
 * `coreSeconds` is the app's time for one square kilometre of a town on one core, without start-up, and is used until
 * a run is timed. The values are from e2e/benchmarks/detection.bench.ts.
 */
export const SHIPPED_MODELS = {
  fast: { coreSeconds: { native: 30, wasm: 70 } },
  accurate: { coreSeconds: { native: 105, wasm: 330 } },
} as const;

export type ShippedModel = keyof typeof SHIPPED_MODELS;

export const DEFAULT_MODEL: ShippedModel = 'accurate';

export const isShippedModel = (name: unknown): name is ShippedModel => Object.hasOwn(SHIPPED_MODELS, String(name));

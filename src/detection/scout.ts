import type { AnyModel } from '../network/load-model.ts';
import { createPredictor, type PredictorSource, preparePredictor } from '../network/predictor.ts';
import type { Runtime } from '../network/runtime/runtime.ts';
import { getOutputChannelCount } from '../network/tensors.ts';
import type { Pixels } from '../platform/pixels.ts';
import type { Size } from '../raster/rect.ts';

/**
 * A tile is kept as soon as one pass gives any pixel a roof probability above `minProbability`. The first pass, at half
 * the scout's resolution, settles most built-up tiles at a quarter of the cost. The second looks for faint traces.
 */
const PASSES = [
  { scale: 0.5, minProbability: 0.7 },
  { scale: 1, minProbability: 0.1 },
];

/** Plain data, so it can be posted to a worker. */
export interface ScoutSource {
  /** One for each pass. */
  readonly predictors: readonly PredictorSource[];
  readonly channelCount: number;
}

/** A cheap network that tells which tiles an expensive one can skip. */
export interface Scout extends AsyncDisposable {
  mayContainRoofs(tile: Pixels): Promise<boolean>;
}

/** Undefined if the model has no scout. */
export async function prepareScout(
  { scout, settings }: AnyModel,
  tileSize: Size,
  runtime: Runtime,
): Promise<ScoutSource | undefined> {
  if (!scout) return undefined;
  const fullScale = settings.metresPerPixel / scout.settings.metresPerPixel;
  return {
    predictors: await Promise.all(
      PASSES.map(({ scale }) => preparePredictor(scout, tileSize, runtime, scale * fullScale)),
    ),
    channelCount: getOutputChannelCount(scout.settings.classes),
  };
}

export async function createScout(
  { predictors: sources, channelCount }: ScoutSource,
  workerCount?: number,
): Promise<Scout> {
  const predictors = await Array.fromAsync(sources, (source) => createPredictor(source, workerCount));
  return {
    async mayContainRoofs(tile) {
      for (const [pass, { minProbability }] of PASSES.entries()) {
        const levels = await predictors[pass].predict(tile);
        for (let i = 0; i < levels.length; i += channelCount) if (levels[i] > 255 * minProbability) return true;
      }
      return false;
    },
    async [Symbol.asyncDispose]() {
      for (const predictor of predictors) await predictor[Symbol.asyncDispose]();
    },
  };
}

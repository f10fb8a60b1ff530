import type { ExternalModel } from '../load-model.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Predictor } from '../tile-predictor.ts';
import { convertToProbabilities } from './probabilities.ts';
import { computeScores } from './scores.ts';
import { createExternalSession } from './session.ts';

export async function createExternalPredictor(
  { program, config, hasEdgeChannel }: ExternalModel,
  runtime: Runtime,
): Promise<Predictor> {
  const session = await createExternalSession(program, runtime);
  return {
    async predict(tile) {
      const scores = await computeScores(session, tile, config);
      const probabilities = convertToProbabilities(scores, config, hasEdgeChannel, tile);
      const levels = new Uint8ClampedArray(probabilities.length);
      const channelCount = levels.length / (tile.width * tile.height);
      for (let alpha = 3, offset = 0; offset < levels.length; alpha += 4, offset += channelCount) {
        if (tile.data[alpha] === 0) continue;
        for (let i = offset; i < offset + channelCount; i++) levels[i] = probabilities[i] * 255;
      }
      return new Uint8Array(levels.buffer);
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

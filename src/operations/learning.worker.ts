import { exposeWorkerApi } from '#platform/workers';
import { startPortableBackend } from '../learning/backend.ts';
import { loadModel, type ModelRef } from '../network/load-model.ts';
import { requestGpu } from '../platform/gpu.ts';
import type { Progress } from '../platform/job.ts';
import { type AdaptOptions, adaptModel } from './adapt.ts';
import { evaluateLabelledArea } from './evaluate.ts';

export interface LearningRequest extends Pick<AdaptOptions, 'ref' | 'labels' | 'device'> {
  readonly model: ModelRef;
}

const api = {
  async adaptModel(
    { model, ...options }: LearningRequest,
    onProgress: (progress: Progress) => void,
    onLoss: (loss: number) => void,
  ) {
    const backend = await startPortableBackend(await requestGpu(options.device));
    return adaptModel({ ...options, modelFiles: model.files }, { backend, onProgress, onLoss });
  },

  async evaluateModel({ model, ...options }: LearningRequest, onProgress: (progress: Progress) => void) {
    return evaluateLabelledArea({ ...options, model: await loadModel(model) }, { onProgress });
  },
};

export type LearningWorker = typeof api;

exposeWorkerApi(api);

import { exposeWorkerApi } from '#platform/workers';
import type { Point } from '../../geometry/polygon.ts';
import { startEmbeddingWorkers } from './embedding-workers.ts';
import { createOutliner, type Outliner, type OutlinerOptions } from './outliner.ts';
import type { Prompt } from './prompt.ts';

const { promise: outliner, resolve } = Promise.withResolvers<Outliner>();

const api = {
  open: (options: OutlinerOptions) =>
    resolve(createOutliner(options, (embedder) => startEmbeddingWorkers(embedder, 1))),
  outline: async (prompt: Prompt) => (await outliner).outline(prompt),
  prefetch: async (points: readonly Point[]) => (await outliner).prefetch(points),
};

export type OutlinerWorker = typeof api;

exposeWorkerApi(api);

import { exposeWorkerApi } from '#platform/workers';
import type { Point } from '../../geometry/polygon.ts';
import { type Embedder, type EmbedderOptions, openEmbedder } from './embedder.ts';

let embedder: Embedder;

const api = {
  async open(options: EmbedderOptions): Promise<void> {
    embedder = await openEmbedder(options);
  },
  embedTile: (tile: Point) => embedder.embedTile(tile),
};

export type EmbeddingWorker = typeof api;

exposeWorkerApi(api);

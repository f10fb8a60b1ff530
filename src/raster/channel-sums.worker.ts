import { exposeWorkerApi } from '#platform/workers';
import { sumChunks } from './channel-sums.ts';
import type { ImageRef } from './image-ref.ts';
import { openRaster } from './raster.ts';
import type { Rect } from './rect.ts';

const api = {
  sumChunks: async (ref: ImageRef, chunks: readonly Rect[]) => sumChunks((await openRaster(ref)).levels[0], chunks),
};

export type ChannelSumsWorker = typeof api;

exposeWorkerApi(api);

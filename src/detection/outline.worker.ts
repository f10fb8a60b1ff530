import { exposeWorkerApi } from '#platform/workers';
import { assembleBuildings, type OutlineContext } from './assemble.ts';
import { type PackedRegion, unpackRegion } from './packed-region.ts';

const api = {
  assemble: (regions: readonly PackedRegion[], context: OutlineContext) =>
    assembleBuildings(regions.map(unpackRegion), context),
};

export type OutlineWorker = typeof api;

exposeWorkerApi(api);

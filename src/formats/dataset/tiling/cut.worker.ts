import { exposeWorkerApi } from '#platform/workers';
import type { ImageRef } from '../../../raster/image-ref.ts';
import { openOrthophoto } from '../../../raster/orthophoto.ts';
import { createTileCutter, type TileCutterOptions } from './cut.ts';
import type { PlannedTile } from './plan.ts';

let cutter: ReturnType<typeof createTileCutter>;

const api = {
  async open(ref: ImageRef, options: TileCutterOptions): Promise<void> {
    cutter = createTileCutter(await openOrthophoto(ref), options);
  },
  encodeTile: (tile: PlannedTile) => cutter.encodeTile(tile),
};

export type CutWorker = typeof api;

exposeWorkerApi(api);

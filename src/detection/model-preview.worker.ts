import { exposeWorkerApi } from '#platform/workers';
import { invertAffine, type Position, transformPoint } from '../geo/affine.ts';
import {
  type AnyModel,
  inspectModel,
  isExternalModel,
  loadModel,
  loadRooftraceModel,
  type ModelRef,
} from '../network/load-model.ts';
import { createPredictor, preparePredictor } from '../network/predictor.ts';
import { WASM_RUNTIME } from '../network/runtime/runtime.ts';
import { SIZE_MULTIPLE } from '../network/tensors.ts';
import { createPixels, type Pixels } from '../platform/pixels.ts';
import { createGroundGrid } from '../raster/image-info.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import { cropGrid, readWindow } from '../raster/window.ts';

const HIGHLIGHT_RGB = [255, 212, 59];

async function predictOnce(model: AnyModel, tile: Pixels): Promise<Uint8Array> {
  await using predictor = await createPredictor(await preparePredictor(model, tile, WASM_RUNTIME));
  return await predictor.predict(tile);
}

const api = {
  /** Throws if the model cannot run. Returns undefined for a Rooftrace model, which needs no configuration. */
  async inspect(files: readonly File[]) {
    if (isExternalModel(files)) return inspectModel(files);
    await predictOnce(await loadRooftraceModel(files), createPixels(SIZE_MULTIPLE, SIZE_MULTIPLE));
    return undefined;
  },

  /** One tile around `centre`, in the image's CRS, with the predicted roofs highlighted. */
  async preview(ref: ImageRef, modelRef: ModelRef, centre: Position) {
    const [image, model] = await Promise.all([openOrthophoto(ref), loadModel(modelRef)]);
    const { metresPerPixel, tile, threshold } = model.settings;
    const grid = createGroundGrid(image, metresPerPixel);
    const [x, y] = transformPoint(
      invertAffine(grid.toImage),
      transformPoint(invertAffine(image.placement.pixelToCrs), centre),
    ).map((coordinate) => Math.round(coordinate - tile / 2));
    const pixels = await readWindow(image, cropGrid(grid, { x, y, width: tile, height: tile }));
    const levels = await predictOnce(model, pixels);
    const channelCount = levels.length / tile ** 2;
    for (let pixel = 0; pixel < tile ** 2; pixel++) {
      if (levels[pixel * channelCount] <= 255 * threshold) continue;
      for (const [channel, level] of HIGHLIGHT_RGB.entries())
        pixels.data[4 * pixel + channel] = (pixels.data[4 * pixel + channel] + level) / 2;
    }
    return pixels;
  },
};

export type ModelPreviewWorker = typeof api;

exposeWorkerApi(api);

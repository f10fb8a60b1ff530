import { transfer } from 'comlink';
import { exposeWorkerApi } from '#platform/workers';
import { wrapErrors } from '../i18n/error.ts';
import { createPredictor, type PredictorSource } from '../network/predictor.ts';
import type { Predictor } from '../network/tile-predictor.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import { getPixelWords, type Pixels } from '../platform/pixels.ts';
import { createSeededRandom } from '../platform/random.ts';
import { DEGRADATIONS, type Degradation } from '../raster/degrade.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import { type Grid, readWindow } from '../raster/window.ts';
import { requestShadowKernels } from '../shadow/kernels/checked-gpu.ts';
import { createShadowLifter, type LiftingOptions } from '../shadow/lifter.ts';
import { createScout, type Scout, type ScoutSource } from './scout.ts';

/** Changes to a tile before the network sees it. */
export interface Preprocessing {
  readonly lifting?: LiftingOptions;
  readonly degradation?: Degradation;
}

export interface NetworkSources {
  readonly predictor: PredictorSource;
  readonly scout?: ScoutSource;
}

const wrapRuntimeErrors = <T>(run: () => Promise<T>) => wrapErrors('runtime.failed', {}, run);

async function openImage(ref: ImageRef, { lifting, degradation }: Preprocessing, device?: DeviceChoice) {
  const image = await openOrthophoto(ref);
  const kernels = lifting && device && (await requestShadowKernels(device));
  return { image, degradation, lifter: lifting && createShadowLifter(image, lifting, kernels) };
}

let source: ReturnType<typeof openImage>;
let networks = Promise.withResolvers<{ predictor: Predictor; scout?: Scout }>();

/** Undefined if the tile has no data. */
async function readTile(grid: Grid): Promise<Pixels | undefined> {
  const { image, degradation } = await source;
  const pixels = await readWindow(image, grid);
  if (getPixelWords(pixels).every((word) => word === 0)) return undefined;
  if (degradation) DEGRADATIONS[degradation](pixels, createSeededRandom(grid.toImage[0] + grid.toImage[3]));
  return pixels;
}

/** The scout and predict stages. Undefined if the scout sees no roof. */
async function predictTile(grid: Grid, pixels: Pixels): Promise<Uint8Array | undefined> {
  const { predictor, scout } = await networks.promise;
  if (scout && !(await wrapRuntimeErrors(() => scout.mayContainRoofs(pixels)))) return undefined;
  const { lifter } = await source;
  const { predict, predictOnDevice } = predictor;
  const buffer = predictOnDevice && (await lifter?.readOnDevice(grid, pixels));
  if (buffer) return wrapRuntimeErrors(() => predictOnDevice({ buffer, width: grid.width, height: grid.height }));
  const lifted = lifter ? (await lifter.read(grid, pixels)).pixels : pixels;
  return wrapRuntimeErrors(() => predict(lifted));
}

const api = {
  /** With `device`, shadows are lifted on the GPU that the network uses. */
  async open(ref: ImageRef, preprocessing: Preprocessing, device?: DeviceChoice): Promise<void> {
    source = openImage(ref, preprocessing, device);
    await source;
  },

  /** Releases the networks. Later calls of `predict` read their tile, and then wait for `load`. */
  unload(): void {
    const previous = networks.promise;
    networks = Promise.withResolvers();
    previous
      .then(({ predictor, scout }) => Promise.all([predictor[Symbol.asyncDispose](), scout?.[Symbol.asyncDispose]()]))
      .catch(() => {});
  },

  async load({ predictor, scout }: NetworkSources, workerCount: number): Promise<void> {
    const { resolve } = networks;
    resolve(
      await wrapRuntimeErrors(async () => ({
        predictor: await createPredictor(predictor, workerCount),
        scout: scout && (await createScout(scout, workerCount)),
      })),
    );
  },

  async read(grid: Grid): Promise<Pixels | undefined> {
    const pixels = await readTile(grid);
    return pixels && transfer(pixels, [pixels.data.buffer]);
  },

  /** Probabilities from 0 to 255, or undefined if all are 0. Reads the tile unless another worker has. */
  async predict(grid: Grid, pixels?: Pixels): Promise<Uint8Array | undefined> {
    const tile = pixels ?? (await readTile(grid));
    return tile && predictTile(grid, tile);
  },
};

export type TileWorker = typeof api;

exposeWorkerApi(api);

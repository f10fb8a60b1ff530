import { transfer } from 'comlink';
import { hasErrorCode } from '../i18n/error.ts';
import type { AnyModel } from '../network/load-model.ts';
import { preparePredictor } from '../network/predictor.ts';
import { formatRuntime, isGpuRuntime, type Runtime } from '../network/runtime/runtime.ts';
import { type Job, runOnWorkers } from '../platform/job.ts';
import { createWorkerPool } from '../platform/worker-pool.ts';
import type { WorkerHandle } from '../platform/workers.ts';
import { estimateReaderBytes } from '../raster/decoded-block-cache.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { hasWideBlocks } from '../raster/level.ts';
import type { Orthophoto } from '../raster/orthophoto.ts';
import type { Size } from '../raster/rect.ts';
import { cropGrid, type Grid } from '../raster/window.ts';
import { createTileScheduler } from './schedule.ts';
import { prepareScout } from './scout.ts';
import type { Preprocessing, TileWorker } from './tile.worker.ts';
import tileWorkerUrl from './tile.worker.ts?worker&url';
import type { Tile } from './tiling.ts';

type Worker = WorkerHandle<TileWorker>;

export interface TileRequest {
  readonly ref: ImageRef;
  readonly image: Orthophoto;
  readonly grid: Grid;
  /** All of one size, in order of priority. */
  readonly tiles: readonly Tile[];
  readonly preprocessing: Preprocessing;
}

export interface TileJob extends Job {
  /** Receives the runtime's label at the start, and again whenever the work moves to another runtime. */
  readonly onDevice?: (label: string) => void;
  /** Receives each tile once, in any order. `levels` is undefined if the tile has no roof. */
  readonly onTile: (tile: Tile, levels: Uint8Array | undefined) => void;
}

/** The weights and activations of one worker's networks. */
const NETWORK_BYTES = 2 ** 27;
/** A worker's second tile is queued while this thread blends its first. */
const TILES_IN_FLIGHT_PER_WORKER = 2;
/** Two full batches. */
const TILES_IN_FLIGHT_ON_GPU = 8;

/**
 * Reads, scouts and predicts tiles in workers, on the first of `runtimes` that works. On a CPU every worker does all
 * three stages. On a GPU the first worker runs the networks, and the workers that read pass it their tiles.
 */
export function createTileRunner(model: AnyModel, runtimes: readonly Runtime[]) {
  const pool = createWorkerPool<TileWorker>(tileWorkerUrl);
  /** The runtime and tile size for which each worker has loaded the networks. */
  const loadedKeys = new WeakMap<Worker, string>();
  /** The image that each worker has open without preprocessing. Its decoded rows then outlast a run. */
  const openedRefs = new WeakMap<Worker, ImageRef>();
  let runtimeIndex = 0;

  /** Posts `unload` synchronously, so that tiles can be requested, and read, while this thread traces the networks. */
  const loadNetworks = async (workers: readonly Worker[], { width, height }: Size, runtime: Runtime) => {
    const key = `${runtimeIndex}/${width}/${height}`;
    const stale = workers.filter((worker) => loadedKeys.get(worker) !== key);
    if (stale.length === 0) return;
    for (const worker of stale) {
      loadedKeys.delete(worker);
      worker.call((api) => api.unload()).catch(() => {});
    }
    const predictor = await preparePredictor(model, { width, height }, runtime);
    const scout = await prepareScout(model, { width, height }, runtime);
    await Promise.all(stale.map((worker) => worker.call((api) => api.load({ predictor, scout }, workers.length))));
    for (const worker of stale) loadedKeys.set(worker, key);
  };

  const runOnRuntime = async ({ ref, image, grid, tiles, preprocessing }: TileRequest, job: TileJob) => {
    const runtime = runtimes[runtimeIndex];
    const isGpu = isGpuRuntime(runtime);
    const bytesPerWorker = estimateReaderBytes(image.raster) + (isGpu ? 0 : NETWORK_BYTES);
    const workers = await pool.acquire({ maxCount: tiles.length, bytesPerWorker });
    job.onDevice?.(formatRuntime(runtime, workers.length));

    const gpuWorker = isGpu ? workers[0] : undefined;
    const readers = isGpu && workers.length > 2 ? workers.slice(1) : workers;
    const slotCount = Math.max(TILES_IN_FLIGHT_PER_WORKER * readers.length, isGpu ? TILES_IN_FLIGHT_ON_GPU : 0);
    const slots = Array.from({ length: slotCount }, (_, i) => readers[i % readers.length]);
    const getNextTile = createTileScheduler(tiles, hasWideBlocks(image.levels[0]));
    const predictTile = async (reader: Worker, window: Grid) => {
      if (!gpuWorker || gpuWorker === reader) return reader.call((api) => api.predict(window));
      const pixels = await reader.call((api) => api.read(window));
      return pixels && gpuWorker.call((api) => api.predict(window, transfer(pixels, [pixels.data.buffer])));
    };
    const processNextTile = async (reader: Worker) => {
      const tile = getNextTile(reader);
      job.onTile(tile, await predictTile(reader, cropGrid(grid, tile)));
    };
    const getDevice = (worker: Worker) =>
      worker === gpuWorker && runtime.kind === 'webgpu' ? runtime.device : undefined;
    const isUnprocessed = !preprocessing.lifting && !preprocessing.degradation;
    const openImage = async (worker: Worker) => {
      if (isUnprocessed && openedRefs.get(worker) === ref) return;
      openedRefs.delete(worker);
      await worker.call((api) => api.open(ref, preprocessing, getDevice(worker)));
      if (isUnprocessed) openedRefs.set(worker, ref);
    };

    await Promise.all([
      ...workers.map(openImage),
      loadNetworks(gpuWorker ? [gpuWorker] : workers, tiles[0], runtime),
      runOnWorkers(slots, tiles, processNextTile, { signal: job.signal }),
    ]);
  };

  return {
    async run(request: TileRequest, job: TileJob): Promise<void> {
      const total = request.tiles.length;
      const remaining = new Set(request.tiles);
      const onTile: TileJob['onTile'] = (tile, levels) => {
        // A tile that was in flight when a runtime failed can arrive twice.
        if (!remaining.delete(tile)) return;
        job.onTile(tile, levels);
        job.onProgress?.({ done: total - remaining.size, total });
      };
      job.onProgress?.({ done: 0, total });
      while (remaining.size > 0) {
        try {
          await runOnRuntime({ ...request, tiles: [...remaining] }, { ...job, onTile });
        } catch (error) {
          if (!hasErrorCode(error, 'runtime.failed') || runtimeIndex === runtimes.length - 1) throw error;
          runtimeIndex++;
        }
      }
    },
    [Symbol.asyncDispose]: () => pool[Symbol.asyncDispose](),
  };
}

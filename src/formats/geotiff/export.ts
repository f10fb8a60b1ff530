import type { DeviceChoice } from '../../platform/gpu.ts';
import { type Job, splitEvenly } from '../../platform/job.ts';
import { createWorkerPool } from '../../platform/worker-pool.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import { getChunkSize, listChunks } from '../../raster/chunks.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import type { Orthophoto } from '../../raster/orthophoto.ts';
import type { Rect } from '../../raster/rect.ts';
import { type Append, createTiledWriter } from '../../raster/tiff/writing/tiled.ts';
import type { LiftingOptions } from '../../shadow/lifter.ts';
import { estimateSequentialReadBytes } from '../../shadow/sequential-reader.ts';
import type { LiftWorker } from './lift.worker.ts';
import liftWorkerUrl from './lift.worker.ts?worker&url';

/** The lifted image in RGBA, and the shadow mask as 0 and 255. */
export type Product = 'picture' | 'mask';

export interface LiftedExport {
  readonly ref: ImageRef;
  readonly lifting: LiftingOptions;
  readonly device: DeviceChoice;
}

const MAX_WORKERS = 6;

/**
 * Streams GeoTIFFs on the image's own grid. Returns each one's header, which the caller writes over the start of its
 * file. `getLifting` may calibrate: it runs while the workers start and decode their first rows.
 */
export async function exportLiftedImage(
  image: Orthophoto,
  { ref, device, getLifting }: Omit<LiftedExport, 'lifting'> & { getLifting: () => Promise<LiftingOptions> },
  outputs: readonly { product: Product; append: Append }[],
  job: Job = {},
): Promise<Uint8Array<ArrayBuffer>[]> {
  const chunks = listChunks(image, getChunkSize(image.levels[0].block));
  await using pool = createWorkerPool<LiftWorker>(liftWorkerUrl, { signal: job.signal });
  const workers = await pool.acquire({
    maxCount: Math.min(MAX_WORKERS, chunks.length),
    bytesPerWorker: estimateSequentialReadBytes(image),
  });
  // Contiguous runs keep two workers from computing the same shade tiles.
  const runs = splitEvenly(chunks, workers.length);
  const [lifting] = await Promise.all([
    getLifting(),
    ...workers.map((worker, index) => worker.call((api) => api.open(ref, runs[index][0]))),
  ]);
  await Promise.all(workers.map((worker) => worker.call((api) => api.configure(lifting, device))));
  const products = outputs.map(({ product }) => product);
  const writers = await Promise.all(
    outputs.map(({ product, append }) => createTiledWriter(image, product === 'mask' ? 1 : 4, append)),
  );
  let done = 0;
  const liftChunks = async (worker: WorkerHandle<LiftWorker>, assigned: readonly Rect[]) => {
    const liftChunk = (index: number) => assigned[index] && worker.call((api) => api.lift(assigned[index], products));
    for (let index = 0, pending = liftChunk(0); pending;) {
      const results = await pending;
      // The worker lifts the next chunk while this thread writes. A rejection is handled on the next iteration.
      pending = liftChunk(++index);
      pending?.catch(() => {});
      for (const [output, tiles] of results.entries()) for (const tile of tiles) await writers[output].add(tile);
      job.onProgress?.({ done: ++done, total: chunks.length });
    }
  };
  await Promise.all(workers.map((worker, index) => liftChunks(worker, runs[index])));
  return await Promise.all(writers.map((writer) => writer.finish()));
}

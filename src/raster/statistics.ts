import { getCoreCount } from '#platform/workers';
import { type Job, splitEvenly } from '../platform/job.ts';
import { createWorkerPool } from '../platform/worker-pool.ts';
import { sumChunks } from './channel-sums.ts';
import type { ChannelSumsWorker } from './channel-sums.worker.ts';
import workerUrl from './channel-sums.worker.ts?worker&url';
import { getChunkSize, listChunks } from './chunks.ts';
import { estimateReaderBytes } from './decoded-block-cache.ts';
import type { ImageRef } from './image-ref.ts';
import type { Raster } from './raster.ts';

export interface ImageStatistics {
  /** Fraction of the pixels that have data. */
  readonly validFraction: number;
  /** Mean of each channel over the pixels that have data, from 0 to 255. */
  readonly meanRgb: readonly number[];
}

const MAX_THREADS = 8;
/** Fewer chunks take less time than starting a worker. */
const MIN_CHUNKS_PER_THREAD = 4;

/** Reads every pixel, on the calling thread and on a worker for each other core. */
export async function computeStatistics(ref: ImageRef, raster: Raster, job: Job = {}): Promise<ImageStatistics> {
  const [level] = raster.levels;
  const chunks = listChunks(level, getChunkSize(level.block));
  // Each thread would decode a single large JPEG or PNG in full.
  const isOneLargeBlock = raster.largestBlockBytes === level.width * level.height * 4;
  const maxCount = Math.min(getCoreCount(), MAX_THREADS, Math.ceil(chunks.length / MIN_CHUNKS_PER_THREAD)) - 1;
  await using pool = createWorkerPool<ChannelSumsWorker>(workerUrl, { signal: job.signal });
  const workers =
    maxCount > 0 && !isOneLargeBlock
      ? await pool.acquire({ maxCount, bytesPerWorker: estimateReaderBytes(raster) })
      : [];
  const [localChunks, ...workerChunks] = splitEvenly(chunks, workers.length + 1);
  const partialSums = await Promise.all([
    ...workers.map((worker, index) => worker.call((api) => api.sumChunks(ref, workerChunks[index]))),
    sumChunks(level, localChunks, job),
  ]);
  const [red, green, blue, validCount] = [0, 1, 2, 3].map((i) => partialSums.reduce((sum, sums) => sum + sums[i], 0));
  return {
    validFraction: validCount / (level.width * level.height),
    meanRgb: [red, green, blue].map((sum) => sum / (validCount || 1)),
  };
}

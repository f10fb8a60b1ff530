import { startWorker } from '#platform/workers';
import { createRemainingTimeEstimator, type Job } from '../../platform/job.ts';
import { openPyramidStorage } from '../../platform/pyramid-storage.ts';
import { createWorkerPool } from '../../platform/worker-pool.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import { estimateReaderBytes } from '../../raster/decoded-block-cache.ts';
import type { DisplayChunk } from '../../raster/display/chunk-encoder.ts';
import { DISPLAY_CHUNK_VERSION } from '../../raster/display/layout.ts';
import { computeSha256 } from '../../raster/fingerprint.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { showError } from '../notices/notify.ts';
import { deviceChoice } from '../url-options.ts';
import { createImageReader, type ImageReader } from './image-reader.ts';
import type { ImageryWorker } from './imagery.worker.ts';
import imageryWorkerUrl from './imagery.worker.ts?worker&url';
import { buildDisplayPyramid, type PyramidBuild } from './pyramid-build.ts';
import { setReadingProgress } from './reading-slice.ts';

export type ImageFileInfo = Awaited<ReturnType<ImageryWorker['open']>>;
type GeoreferencedImage = NonNullable<Awaited<ReturnType<ImageryWorker['applyGeoreference']>>>;

/** An open image, read by a pool of workers. */
export interface Imagery extends ImageReader {
  readonly image: ImageInfo;
  readonly partCount: number;
  readonly pyramidBuild?: PyramidBuild;
}

const MAX_WORKERS = 4;

const spareWorkers: WorkerHandle<ImageryWorker>[] = [];

/** Starts the next image's first worker now. Loading its code takes longer than reading a small image. */
export function startSpareWorker(): void {
  if (spareWorkers.length === 0) spareWorkers.push(startWorker<ImageryWorker>(imageryWorkerUrl));
}

/** Reads an image's headers. No pixel is read until `startReading`. The workers run until `signal` aborts. */
export async function openImagery(ref: ImageRef, signal: AbortSignal, maxWorkerCount = MAX_WORKERS) {
  const pool = createWorkerPool<ImageryWorker>(imageryWorkerUrl, { signal, spares: spareWorkers });
  // The memory that a worker needs is known only from the headers, so the pool is resized after opening.
  const openers = await pool.acquire({ maxCount: maxWorkerCount });
  const [fileInfo] = await Promise.all(openers.map((worker) => worker.call((api) => api.open(ref, deviceChoice))));
  const workers = await pool.acquire({ maxCount: openers.length, bytesPerWorker: estimateReaderBytes(fileInfo) });
  const imageId = await workers[0].call((api) => api.computeFingerprint());

  /** Returns undefined if the pixel size is unknown. */
  const applyGeoreference = async (override?: GeoreferenceOverride) =>
    (await Promise.all(workers.map((worker) => worker.call((api) => api.applyGeoreference(override)))))[0];

  const startReading = async ({ image, layout }: GeoreferencedImage): Promise<Imagery> => {
    // A file that was retouched in place can keep its fingerprint.
    const modifiedTimes = ref.files.map((file) => (typeof file === 'string' ? 0 : file.lastModified)).sort();
    const key = await computeSha256([JSON.stringify([DISPLAY_CHUNK_VERSION, imageId, modifiedTimes, layout])]);
    const storage = layout && (await openPyramidStorage<DisplayChunk>(key, image.name));
    const pyramidBuild = layout && storage && buildDisplayPyramid(workers, layout, storage, createStatusBarJob(signal));
    pyramidBuild?.done.catch((error) => signal.aborted || showError(error));
    return { image, partCount: fileInfo.partCount, pyramidBuild, ...createImageReader(image, workers, pyramidBuild) };
  };
  return { fileInfo, imageId, applyGeoreference, startReading };
}

/** Shows the progress of the pyramid build in the status bar, until `signal` aborts. */
function createStatusBarJob(signal: AbortSignal): Job {
  signal.addEventListener('abort', () => setReadingProgress(undefined));
  const estimateSecondsLeft = createRemainingTimeEstimator();
  return {
    signal,
    onProgress(progress) {
      if (signal.aborted) return;
      const isRunning = progress.done < progress.total;
      setReadingProgress(isRunning ? { progress, secondsLeft: estimateSecondsLeft(progress) } : undefined);
    },
  };
}

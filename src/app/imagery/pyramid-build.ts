import { getAxisScales } from '../../geo/affine.ts';
import { type Job, runOnWorkers } from '../../platform/job.ts';
import type { PyramidStorage } from '../../platform/pyramid-storage.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import { listChunks } from '../../raster/chunks.ts';
import type { DisplayChunk } from '../../raster/display/chunk-encoder.ts';
import type { DisplayLayout } from '../../raster/display/layout.ts';
import { createRect, expandRect, intersectRects } from '../../raster/rect.ts';
import { cropGrid, type Grid, getBoundsInImage } from '../../raster/window.ts';
import type { ImageryWorker } from './imagery.worker.ts';
import { PyramidPreview } from './preview.ts';

/** The one pass over a large image that builds its display pyramid. */
export interface PyramidBuild {
  /** Undefined if the whole pyramid was cached. */
  readonly preview?: PyramidPreview;
  /** If a chunk cannot be read, it stays blank, and this rejects after the other chunks are done. */
  readonly done: Promise<void>;
  /** Moves a window's chunks to the front of the queue, and waits for them. */
  waitForWindow(grid: Grid): Promise<unknown>;
}

/** Shadow lifting reads this halo around each window. */
const HALO_PIXELS = 96;

export function buildDisplayPyramid(
  workers: readonly WorkerHandle<ImageryWorker>[],
  layout: DisplayLayout,
  storage: PyramidStorage<DisplayChunk>,
  job: Job,
): PyramidBuild {
  const broadcastChunks = (chunks: readonly DisplayChunk[]) =>
    Promise.all(workers.map((worker) => worker.call((api) => api.addChunks(chunks))));
  const cached = new Set(storage.pieces.map(({ index }) => index));
  const missing = listChunks(layout, layout.chunkSize)
    .map((rect, index) => ({ rect, index, ...Promise.withResolvers<unknown>() }))
    .filter(({ index }) => !cached.has(index));
  const preview = missing.length > 0 ? new PyramidPreview(layout) : undefined;
  let queue = [...missing];
  let failure: unknown;

  const encodeNextChunk = async (worker: WorkerHandle<ImageryWorker>) => {
    const [{ index, resolve }] = queue.splice(0, 1);
    try {
      const { chunk, region } = await worker.call((api) => api.encodeChunk(index));
      preview?.drawRegion(region);
      resolve(storage.save(chunk).then((saved) => broadcastChunks([saved])));
    } catch (error) {
      failure ??= error;
      resolve(broadcastChunks([{ index, tiles: {}, bytes: new Blob() }]));
    }
  };
  const loaded = broadcastChunks(storage.pieces);
  const run = async () => {
    // Progress starts before the first await, so that an image that is open but not yet read never appears finished.
    job.onProgress?.({ done: 0, total: missing.length });
    await loaded;
    if (!preview) return;
    const thumbnailDrawn = workers[0]
      .call((api) => api.readThumbnail())
      .then(
        (pixels) => preview.drawThumbnail(pixels),
        () => {},
      );
    const runWorker = async (worker: WorkerHandle<ImageryWorker>) => {
      if (worker === workers[0]) await thumbnailDrawn;
      await encodeNextChunk(worker);
    };
    await Promise.all([runOnWorkers(workers, missing, runWorker, job), ...missing.map(({ promise }) => promise)]);
    if (failure) throw failure;
  };

  return {
    preview,
    done: run(),
    waitForWindow(grid) {
      const isFromFile =
        layout.baseLevel + layout.firstLevel > 0 &&
        Math.min(...getAxisScales(grid.toImage)) * 1.01 < layout.scaleX * 2 ** layout.firstLevel;
      if (isFromFile) return loaded;
      const { minX, minY, maxX, maxY } = getBoundsInImage(
        cropGrid(grid, expandRect(createRect(0, 0, grid), HALO_PIXELS)),
      );
      const { scaleX, scaleY } = layout;
      const requested = {
        x: minX / scaleX,
        y: minY / scaleY,
        width: (maxX - minX) / scaleX,
        height: (maxY - minY) / scaleY,
      };
      const isRequested = ({ rect }: (typeof missing)[number]) =>
        intersectRects(rect, requested).width * intersectRects(rect, requested).height > 0;
      queue = [...queue.filter(isRequested), ...queue.filter((chunk) => !isRequested(chunk))];
      return Promise.all([loaded, ...missing.filter(isRequested).map(({ promise }) => promise)]);
    },
  };
}

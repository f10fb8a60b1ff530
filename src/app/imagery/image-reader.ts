import type { Polygon } from '../../geometry/polygon.ts';
import type { Pixels } from '../../platform/pixels.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import type { QualityMetrics } from '../../quality/quality.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Grid } from '../../raster/window.ts';
import type { Calibration } from '../../shadow/calibration/calibration.ts';
import { getShadeTileKey } from '../../shadow/map/cell-grid.ts';
import type { ImageryWorker } from './imagery.worker.ts';
import { createLifoQueue } from './lifo-queue.ts';
import type { PyramidBuild } from './pyramid-build.ts';
import type { TileStyle } from './shadow-renderer.ts';

export interface ImageReader {
  /** Tiles of one `row` go to one worker, which caches the blocks that they share. */
  drawTile(grid: Grid, row: number, style: TileStyle, signal: AbortSignal): Promise<ImageBitmap>;
  /** Resolves to undefined for an image without shadow. */
  getCalibration(): Promise<Calibration | undefined>;
  getQuality(): Promise<QualityMetrics | undefined>;
  getValidFraction(): Promise<number>;
  /** Approximate outline of the pixels with data, in the image's CRS. */
  getCoverage(): Promise<Polygon[]>;
  /** Reads from the display pyramid, which may be lossy. */
  readWindow(grid: Grid): Promise<Pixels>;
}

const MAX_CONCURRENT_TILES = 2;
/** A worker draws several drafts while the page draws one frame. */
const MAX_CONCURRENT_DRAFTS = 8;

export function createImageReader(
  image: ImageInfo,
  workers: readonly WorkerHandle<ImageryWorker>[],
  pyramidBuild?: PyramidBuild,
): ImageReader {
  const queues = workers.map(() => createLifoQueue(MAX_CONCURRENT_TILES));
  const draftQueues = workers.map(() => createLifoQueue(MAX_CONCURRENT_DRAFTS));
  const [firstWorker, lastWorker] = [workers[0], workers[workers.length - 1]];
  const getCalibration = memoize(async () => {
    const calibration = await firstWorker.call((api) => api.calibrateShadows());
    await Promise.all(workers.map((worker) => worker.call((api) => api.setCalibration(calibration))));
    return calibration;
  });
  return {
    getCalibration,
    getQuality: memoize(async () => {
      const calibration = await getCalibration();
      return firstWorker.call((api) => api.measureQuality(calibration));
    }),
    getValidFraction: memoize(() => lastWorker.call((api) => api.estimateValidFraction())),
    getCoverage: memoize(() => lastWorker.call((api) => api.computeCoverage())),
    async readWindow(grid) {
      await pyramidBuild?.waitForWindow(grid);
      return firstWorker.call((api) => api.readWindow(grid));
    },
    async drawTile(grid, row, style, signal) {
      if (style.kind !== 'original') await getCalibration();
      await pyramidBuild?.waitForWindow(grid);
      // The shade tile that lifted map tiles share costs more than their blocks.
      const affinity = style.kind === 'original' ? row : getShadeTileKey(image, grid, style.isDraft);
      const workerIndex = affinity % workers.length;
      return (style.isDraft ? draftQueues : queues)[workerIndex](async () => {
        signal.throwIfAborted();
        return workers[workerIndex].call((api) => api.drawTile(grid, style));
      });
    },
  };
}

function memoize<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= compute();
    return result;
  };
}

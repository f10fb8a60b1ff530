import { getCoreCount } from '#platform/workers';
import { composeAffines, invertAffine, type Position, transformPoint, transformRings } from '../geo/affine.ts';
import type { Polygon } from '../geometry/polygon.ts';
import { RooftraceError } from '../i18n/error.ts';
import { supportsRuntime } from '../network/external/session.ts';
import type { AnyModel, InferenceSettings } from '../network/load-model.ts';
import { listRuntimes } from '../network/runtime/list-runtimes.ts';
import { getOutputChannelCount } from '../network/tensors.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import { createWorkerPool } from '../platform/worker-pool.ts';
import { createGroundGrid, getMetresPerPixel, type ImageInfo } from '../raster/image-info.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import type { Grid } from '../raster/window.ts';
import { createOutlineContext, getRecommendedConfidence } from './assemble.ts';
import { type BlendedBlock, createBlender } from './blend.ts';
import { planCoverage } from './coverage.ts';
import type { Outline } from './outline.ts';
import type { OutlineWorker } from './outline.worker.ts';
import outlineWorkerUrl from './outline.worker.ts?worker&url';
import { packRegion } from './packed-region.ts';
import { createRegionFinder, getRunBounds } from './regions.ts';
import type { Preprocessing } from './tile.worker.ts';
import { createTileRunner, type TileJob } from './tile-runner.ts';
import { listTiles, planTiling } from './tiling.ts';

/*
 * Detection is a pipeline whose stages overlap in time:
 *
 *     plan tiles          tiling.ts, coverage.ts
 *     scout, predict      tile-runner.ts, in workers
 *     blend               blend.ts, and regions.ts to join the blocks
 *     separate roofs      roofs.ts, in workers
 *     outline, score      outline.ts, in the same workers
 *     resolve overlaps    overlaps.ts, called by find.ts when all tiles are done
 */

export interface DetectionOptions extends Preprocessing {
  /** The tiles nearest to this position in the image's CRS run first. */
  readonly focus?: Position;
  /** In the image's CRS. Tiles far from it are skipped, but some buildings outside it are still reported. */
  readonly area?: readonly Polygon[];
  /** Resumes an earlier run of the same model and options from its checkpoint. */
  readonly bookmark?: string;
}

export interface DetectionJob extends Omit<TileJob, 'onTile'> {
  /** Receives each building once, in the image's CRS and at any confidence, as soon as all its tiles are done. */
  readonly onBuildings: (outlines: Outline[], bookmark?: string) => void;
  /** Receives the final probabilities of each block of the model's grid. */
  readonly onBlock?: (block: BlendedBlock, grid: Grid) => void;
}

export interface Detector extends AsyncDisposable {
  /** All classes of the model, in its order. */
  readonly classes: readonly string[];
  /** The default confidence below which a building is hidden. */
  readonly minConfidence: number;
  detect(ref: ImageRef, options: DetectionOptions, job: DetectionJob): Promise<void>;
  /** Runs and discards one tile for each core, so that a later `detect` finds its workers and networks loaded. */
  warmUp(ref: ImageRef, options: DetectionOptions): Promise<void>;
}

/** Maximum ratio of the image's pixel size to the model's `metresPerPixel`. */
const MAX_UPSAMPLING_RATIO = 8;
/** How far a building that is mostly inside the area is assumed to extend beyond it. */
const AREA_MARGIN_METRES = 40;
/** In a dense town, outlining takes up to a quarter of the CPU time. */
const CORES_PER_OUTLINE_WORKER = 4;

/** Calls `work` with a detector, which is disposed when `work` settles. */
export async function withDetector<T>(
  model: AnyModel,
  device: DeviceChoice,
  work: (detector: Detector) => Promise<T>,
): Promise<T> {
  await using detector = await createDetector(model, device);
  return await work(detector);
}

/** A detector for one image at a time. Its workers keep the model loaded until it is disposed. */
export async function createDetector(model: AnyModel, device: DeviceChoice): Promise<Detector> {
  const { settings } = model;
  const runtimes = await listRuntimes(device);
  const runner = createTileRunner(
    model,
    runtimes.filter((runtime) => !('program' in model) || supportsRuntime(model.program, runtime)),
  );

  const outlinePool = createWorkerPool<OutlineWorker>(outlineWorkerUrl);

  const detect = async (ref: ImageRef, options: DetectionOptions, job: DetectionJob, maxTileCount = Infinity) => {
    const { focus, area, bookmark, ...preprocessing } = options;
    const image = await openOrthophoto(ref);
    const { grid, tiling, coverage } = planTiles(image, settings, { focus, area, bookmark });
    const channelCount = getOutputChannelCount(settings.classes);
    const blend = createBlender(tiling, channelCount);
    const regionFinder = createRegionFinder(settings.threshold);
    const zeros = new Uint8Array(tiling.across.size * tiling.down.size * channelCount);
    for (const tile of coverage.empty) blend(tile, zeros).forEach(regionFinder.add);

    const context = createOutlineContext(image, grid, settings);
    const outliners = await outlinePool.acquire({ maxCount: Math.ceil(getCoreCount() / CORES_PER_OUTLINE_WORKER) });
    let tileCount = 0;
    let delivered: Promise<unknown> = Promise.resolve();
    const onTile: TileJob['onTile'] = (tile, levels = zeros) => {
      const blocks = blend(tile, levels);
      for (const block of blocks) job.onBlock?.(block, grid);
      const regions = blocks
        .flatMap(regionFinder.add)
        .filter((runs) => runs.some((run) => coverage.isUnreported(getRunBounds(run))))
        .map(packRegion);
      const checkpoint = coverage.finish(tile, regionFinder.pending);
      const outlined = outliners[tileCount++ % outliners.length].call((api) => api.assemble(regions, context));
      // A checkpoint covers all earlier tiles, so batches are delivered in order.
      delivered = Promise.all([outlined, delivered]).then(([outlines]) => job.onBuildings(outlines, checkpoint));
      delivered.catch(() => {});
    };
    const tiles = coverage.toRun.slice(0, maxTileCount);
    await runner.run({ ref, image, grid, tiles, preprocessing }, { ...job, onTile });
    await delivered;
  };
  return {
    classes: settings.classes,
    minConfidence: getRecommendedConfidence(settings),
    detect,
    warmUp: (ref, options) => detect(ref, options, { onBuildings() {} }, getCoreCount()),
    async [Symbol.asyncDispose]() {
      await Promise.all([outlinePool[Symbol.asyncDispose](), runner[Symbol.asyncDispose]()]);
    },
  };
}

function planTiles(image: ImageInfo, settings: InferenceSettings, { focus, area = [], bookmark }: DetectionOptions) {
  const metres = Math.max(...getMetresPerPixel(image));
  const maxMetres = MAX_UPSAMPLING_RATIO * settings.metresPerPixel;
  if (metres > maxMetres)
    throw new RooftraceError('detection.imageTooCoarse', { fileName: image.name, metres, maxMetres });
  const grid = createGroundGrid(image, settings.metresPerPixel);
  const tiling = planTiling(grid, settings);
  const crsToGrid = invertAffine(composeAffines(grid.toImage, image.placement.pixelToCrs));
  const coverage = planCoverage(
    listTiles(tiling, focus && transformPoint(crsToGrid, focus)),
    area.map((polygon) => transformRings(crsToGrid, polygon)),
    AREA_MARGIN_METRES / settings.metresPerPixel,
    bookmark,
  );
  return { grid, tiling, coverage };
}

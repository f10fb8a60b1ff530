import type { DatasetFormat } from '../formats/dataset/dataset.ts';
import type { IndexEntry } from '../formats/dataset/encoder.ts';
import { createEncoder } from '../formats/dataset/encoders.ts';
import { MANIFEST_NAME } from '../formats/dataset/manifest.ts';
import type { CutWorker } from '../formats/dataset/tiling/cut.worker.ts';
import cutWorkerUrl from '../formats/dataset/tiling/cut.worker.ts?worker&url';
import type { TileSource, TilingOptions } from '../formats/dataset/tiling/options.ts';
import { countTiles, type PlannedTile, planTiles, type TilingPlan } from '../formats/dataset/tiling/plan.ts';
import { writeManifest } from '../formats/dataset/tiling/write-manifest.ts';
import type { FileSink } from '../formats/file-sink.ts';
import { createMessage } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import { type Job, runConcurrently, splitEvenly } from '../platform/job.ts';
import { createWorkerPool } from '../platform/worker-pool.ts';
import { estimateReaderBytes } from '../raster/decoded-block-cache.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import { calibrateShadows } from '../shadow/calibration/calibration.ts';
import type { OperationResult } from './operation.ts';

export interface ExportTilesOptions {
  readonly sources: readonly TileSource[];
  readonly format: DatasetFormat;
  readonly tiling: TilingOptions;
  /** Classes are numbered in this order. */
  readonly classOrder?: readonly string[];
}

export interface ExportTilesResult extends OperationResult {
  readonly train: number;
  readonly val: number;
}

const MAX_WORKERS = 8;
const MIN_TILES_PER_WORKER = 16;
/** A worker reads and labels one tile while the codecs process others. */
const TILE_CONCURRENCY = 3;

/** Opens the images, and chooses the tiles that `exportTiles` writes. */
export async function planExport({ sources, tiling, classOrder }: ExportTilesOptions): Promise<TilingPlan> {
  const inputs = [];
  for (const source of sources) {
    const image = await openOrthophoto(source.ref);
    const lifting = tiling.isLifted ? (source.lifting ?? { calibration: await calibrateShadows(image) }) : undefined;
    inputs.push({ image, source: { ...source, lifting } });
  }
  return planTiles(inputs, tiling, classOrder);
}

/** Cuts labelled images into a training dataset. Of a feature, only its outline and class are written. */
export async function exportTiles(
  options: ExportTilesOptions,
  sink: FileSink,
  job: Job = {},
): Promise<ExportTilesResult> {
  const { format, tiling, sources } = options;
  const plan = await planExport(options);
  const { classNames, images } = plan;
  const allTiles = images.flatMap(({ tiles }) => tiles);
  if (allTiles.length === 0) {
    const code = sources.some(({ trusted }) => trusted) ? 'dataset.noReviewedBuildings' : 'dataset.noBuildings';
    throw new RooftraceError(code, { fileName: images[0].image.name });
  }

  const entries = new Map<PlannedTile, IndexEntry[]>();
  await using pool = createWorkerPool<CutWorker>(cutWorkerUrl, { signal: job.signal });
  for (const { image, source, grid, tiles } of images.filter(({ tiles }) => tiles.length > 0)) {
    const workers = await pool.acquire({
      maxCount: Math.min(MAX_WORKERS, Math.ceil(tiles.length / MIN_TILES_PER_WORKER)),
      bytesPerWorker: estimateReaderBytes(image.raster),
    });
    // Contiguous runs keep two workers from decoding the same rows.
    const runs = splitEvenly(tiles, workers.length);
    const cutRun = async (worker: (typeof workers)[number], index: number) => {
      await worker.call((api) =>
        api.open(source.ref, { format, grid, options: tiling, classNames, lifting: source.lifting }),
      );
      await runConcurrently(TILE_CONCURRENCY, runs[index], async (tile) => {
        const variants = await worker.call((api) => api.encodeTile(tile));
        await Promise.all(variants.flatMap(({ files }) => files.map((file) => sink(...file))));
        entries.set(
          tile,
          variants.map(({ entry }) => entry),
        );
        job.onProgress?.({ done: entries.size, total: allTiles.length });
      });
    };
    await Promise.all(workers.map(cutRun));
  }

  const encoder = createEncoder(format, { classNames, year: tiling.year });
  for (const file of encoder.encodeIndex(allTiles.flatMap((tile) => entries.get(tile) ?? []))) await sink(...file);
  await sink(encoder.root + MANIFEST_NAME, writeManifest(plan));
  const counts = countTiles(plan);
  return { ...counts, warnings: counts.val === 0 ? [createMessage('dataset.noValidationSplit')] : [] };
}

import { encodeJpeg } from '#platform/codecs';
import { exposeWorkerApi } from '#platform/workers';
import { readTilingOptions } from '../../formats/dataset/manifest.ts';
import { createTileCutter } from '../../formats/dataset/tiling/cut.ts';
import { JPEG_QUALITY } from '../../formats/dataset/tiling/options.ts';
import { countTiles } from '../../formats/dataset/tiling/plan.ts';
import { encodePaletteMask } from '../../formats/voc/write-mask.ts';
import { computeMean } from '../../geometry/numbers.ts';
import { type ExportTilesOptions, exportTiles, planExport } from '../../operations/export-tiles.ts';
import type { Progress } from '../../platform/job.ts';
import { createSelectionTree } from '../dataset/selection-tree.ts';
import { writeZipOutput } from './zip-output.ts';

const SAMPLE_COUNT = 4;

const api = {
  /** The export's exact counts, a few of its tiles, and its size as estimated from those. */
  async preview(request: ExportTilesOptions) {
    const plan = await planExport(request);
    const { options, classNames } = plan;
    const all = plan.images.flatMap(({ image, grid, source: { lifting }, tiles }) => {
      const cutter = createTileCutter(image, { format: request.format, grid, options, classNames, lifting });
      return tiles.map((tile) => ({ tile, cutter }));
    });
    const chosen = Array.from(
      { length: SAMPLE_COUNT },
      (_, i) => all[Math.floor(((i + 0.5) * all.length) / SAMPLE_COUNT)],
    );
    const samples = await Promise.all(
      [...new Set(chosen.filter(Boolean))].map(async ({ tile, cutter }) => {
        const { pixels, labels } = await cutter.readTile(tile);
        return { id: tile.id, jpeg: await encodeJpeg(pixels, JPEG_QUALITY), mask: encodePaletteMask(labels.classes) };
      }),
    );
    const { train, val } = countTiles(plan);
    const meanBytes = computeMean(samples.map(({ jpeg, mask }) => jpeg.length + 2 * mask.length)) || 0;
    return { train, val, classNames, samples, byteCount: (train + val) * meanBytes };
  },

  exportZip: (
    request: ExportTilesOptions,
    file: FileSystemFileHandle | undefined,
    onProgress: (progress: Progress) => void,
  ) => writeZipOutput(file, (sink) => exportTiles(request, sink, { onProgress })),

  /** `file` is a dataset's zip, or its manifest. */
  readOptions: async (file: File) =>
    readTilingOptions(file.name, await createSelectionTree(new Map([[file.name, file]]))),
};

export type TrainingDataWorker = typeof api;

exposeWorkerApi(api);

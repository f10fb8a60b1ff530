import { transfer } from 'comlink';
import { exposeWorkerApi } from '#platform/workers';
import { applyCorrection, areMasksEqual, type TileAnnotation, traceMasks } from '../../formats/dataset/annotation.ts';
import { findPixelSize } from '../../formats/dataset/buildings.ts';
import type { Dataset, DatasetTile } from '../../formats/dataset/dataset.ts';
import { getTreeFile, readImageSize } from '../../formats/dataset/files.ts';
import { detectLayout } from '../../formats/dataset/layout.ts';
import { computeLegacyMosaicId, createLegacyMosaic } from '../../formats/dataset/legacy-mosaic.ts';
import { openDataset } from '../../formats/dataset/open.ts';
import { VOID } from '../../formats/voc/palette.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { ModelRef } from '../../network/load-model.ts';
import { type ExportDatasetOptions, exportDataset } from '../../operations/export-dataset.ts';
import type { FindLabelErrorsOptions, TileErrors } from '../../operations/find-label-errors.ts';
import type { Progress } from '../../platform/job.ts';
import { computeSha256 } from '../../raster/fingerprint.ts';
import { writeZipOutput } from '../training-data/zip-output.ts';
import { createSelectionTree } from './selection-tree.ts';
import { drawThumbnail } from './thumbnail.ts';

let dataset: Dataset;
let tilesById: ReadonlyMap<string, DatasetTile>;

const getTile = (id: string) => tilesById.get(id) as DatasetTile;

const getImageFile = (id: string) => getTreeFile(dataset.files, getTile(id).imagePath) as Promise<File>;

const computeDigest = (annotation: TileAnnotation) => computeSha256([JSON.stringify(annotation)]);

async function readMasks(id: string, correction?: TileAnnotation) {
  const stored = await dataset.readMasks(getTile(id));
  return correction ? applyCorrection(stored, correction) : stored;
}

const api = {
  /** Precedes every other call. Returns undefined if the files are not a dataset. */
  async open(name: string, files: ReadonlyMap<string, File>) {
    const tree = await createSelectionTree(files);
    if (!detectLayout([...tree.keys()])) return undefined;
    dataset = await openDataset(name, tree);
    const { layout, classes, tiles, supportsVoid } = dataset;
    tilesById = new Map(tiles.map((tile) => [tile.id, tile]));
    // Labels are left out of the id, so a copy with corrected labels is the same dataset.
    const id = await computeSha256([
      JSON.stringify([layout, classes, [...tilesById.keys()]]),
      await getImageFile(tiles[0].id),
    ]);
    return { id, name, layout, classes, tiles, supportsVoid };
  },

  computeLegacyMosaicId: () => computeLegacyMosaicId(dataset),

  createLegacyMosaic: () => createLegacyMosaic(dataset),

  async readTile(id: string) {
    const { imagePath } = getTile(id);
    const [masks, size] = await Promise.all([readMasks(id), readImageSize(dataset.files, imagePath)]);
    if (size.width !== masks.classes.width || size.height !== masks.classes.height)
      throw new RooftraceError('dataset.labelSizeMismatch', { fileName: imagePath });
    const annotation = traceMasks(masks);
    const pixelSize = findPixelSize(dataset, id);
    return { image: await getImageFile(id), annotation, digest: await computeDigest(annotation), pixelSize };
  },

  /** How a stored correction relates to the tile's label files as they are now. */
  async checkCorrection(id: string, correction: TileAnnotation, baseDigest: string) {
    const stored = await readMasks(id);
    if ((await computeDigest(traceMasks(stored))) === baseDigest) return 'pending';
    return areMasksEqual({ classes: stored.classes }, { classes: applyCorrection(stored, correction).classes })
      ? 'applied'
      : 'outdated';
  },

  async drawThumbnail(id: string, colours: readonly string[], correction?: TileAnnotation) {
    const bitmap = await drawThumbnail(await getImageFile(id), await readMasks(id, correction), colours);
    return transfer(bitmap, [bitmap]);
  },

  /** For each tile, the labels that have a pixel in it. An unreadable tile has none, and reports its error when opened. */
  listLabels(ids: readonly string[]): Promise<number[][]> {
    const listTileLabels = async (id: string) => {
      const { data } = (await readMasks(id)).classes;
      return [...dataset.classes.keys().map((i) => i + 1), VOID].filter((label) => data.includes(label));
    };
    return Promise.all(ids.map((id) => listTileLabels(id).catch(() => [])));
  },

  async exportZip(
    options: Omit<ExportDatasetOptions, 'dataset'>,
    file: FileSystemFileHandle | undefined,
    onProgress: (progress: Progress) => void,
  ) {
    // A sample of the masks can miss a rare class, which a conversion would then mislabel.
    const source = options.format ? await openDataset(dataset.name, dataset.files, { scansAllMasks: true }) : dataset;
    if (source.classes.length !== dataset.classes.length && options.corrections?.size)
      throw new RooftraceError('dataset.noLegend', { fileName: dataset.name, classCount: source.classes.length });
    return writeZipOutput(file, (sink) => exportDataset({ ...options, dataset: source }, sink, { onProgress }));
  },

  async findLabelErrors(
    options: Omit<FindLabelErrorsOptions, 'dataset' | 'model'> & { model: ModelRef },
    onTile: (result: TileErrors) => void,
  ): Promise<TileErrors[]> {
    const [{ findLabelErrors }, { loadModel }] = await Promise.all([
      import('../../operations/find-label-errors.ts'),
      import('../../network/load-model.ts'),
    ]);
    return findLabelErrors({ ...options, dataset, model: await loadModel(options.model) }, { onTile });
  },
};

export type DatasetWorker = typeof api;

exposeWorkerApi(api);
